#include <algorithm>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "lowering/shape_offsets.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"
#include "text/number.hpp"

namespace fx2dio::to_fx2d {
namespace {

void report_world(Scene& scene, Context& context) {
  const auto dropped = [&](std::string_view what) {
    context.reporter.report<codes::setting_dropped>(scene, what);
  };
  if (scene.mouse_drag && !context.reading.has_release_keys) {
    dropped("\"mouse_drag\", under this reading,");
    scene.mouse_drag.reset();
  }
  if (!context.native()) {
    dropped(fmt::format("the source's way of stepping, with no bounce below {} m/s,",
                        number_text(scene.rules.bounce_threshold)));
  }
  if (!scene.properties.empty())
    context.reporter.report<codes::properties_dropped>(scene, "the world");
}

bool has_tilted_capsule(const Body& body) {
  constexpr double level = 1e-6;  // rad
  return std::ranges::any_of(body.colliders, [&](const Collider& collider) {
    const auto* capsule = std::get_if<Capsule>(&collider.shape);
    return capsule != nullptr &&
           std::abs(rotated(normalized(capsule->b - capsule->a), body.pose.angle).y) > level;
  });
}

void report_body(const Scene& scene, int index, Context& context) {
  const Body& body = scene.bodies[index];
  Reporter& reporter = context.reporter;
  const auto has_properties = [](const Object& object) { return !object.properties.empty(); };
  if (has_properties(body) || std::ranges::any_of(body.colliders, has_properties)) {
    reporter.report<codes::properties_dropped>(body, body_label(scene, index));
  }
  if (body.type == BodyType::fixed && has_velocity(body)) {
    reporter.report<codes::fixed_body_stilled>(body, body_label(scene, index));
  }
  if (context.portable() && has_tilted_capsule(body)) {
    reporter.report<codes::tilt_in_radians>(body, body_label(scene, index));
  }
  if (body.type == BodyType::fixed || !body.active) return;
  report_swung_offset(scene, index, reporter);
  if (!body.allow_sleep) {
    reporter.report<codes::setting_dropped>(body,
                                            "the ban on sleep of " + body_label(scene, index));
  }
  if (body.bullet && context.reading.quirks.bullets_ignored && !context.native()) {
    reporter.report<codes::setting_dropped>(body, "the bullet flag of " + body_label(scene, index));
  }
  if (body.angular_velocity != 0 && context.portable()) {
    reporter.report<codes::spin_in_radians>(body, body_label(scene, index));
  }
}

}  // namespace

void report_dropped_joint(const Scene& scene, const Joint& joint, Context& context) {
  context.reporter.report<codes::joint_dropped>(joint, joint_label(joint, no_index),
                                                body_label(scene, joint.body_a),
                                                body_label(scene, joint.body_b));
}

void report_dropped_values(Scene& scene, Context& context) {
  report_world(scene, context);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) report_body(scene, i, context);
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    if (scene.joints[i].properties.empty()) continue;
    context.reporter.report<codes::properties_dropped>(scene.joints[i], joint_label(scene, i));
  }
}

}  // namespace fx2dio::to_fx2d
