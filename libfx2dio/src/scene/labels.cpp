#include "scene/labels.hpp"

#include <fmt/core.h>

#include <array>

namespace fx2dio {

std::string_view name_of(const JointKind& kind) {
  constexpr std::array<std::string_view, std::variant_size_v<JointKind>> names{
      "revolute", "prismatic", "distance", "wheel", "weld", "rope",
      "friction", "motor",     "pulley",   "gear",  "mouse"};
  return names[kind.index()];
}

std::string label_of(std::string_view noun, const Object& object, int index) {
  if (!object.name.empty()) return fmt::format("{} \"{}\"", noun, object.name);
  // During conversion, count as the user's file does.
  return fmt::format("{} {}", noun,
                     object.lineage.source == no_index ? index : object.lineage.source);
}

std::string body_label(const Scene& scene, int body) {
  return label_of("body", scene.bodies[body], body);
}

// Fx2D files spell a friction joint of no strength as a revolute one, so neither name would do.
std::string_view kind_label(const Joint& joint) {
  return joint.kind == JointKind{Friction{}} ? "slack" : name_of(joint.kind);
}

std::string joint_label(const Joint& joint, int index) {
  return label_of(fmt::format("{} joint", kind_label(joint)), joint, index);
}

std::string joint_label(const Scene& scene, int joint) {
  return joint_label(scene.joints[joint], joint);
}

}  // namespace fx2dio
