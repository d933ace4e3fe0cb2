#include "lowering/shape_offsets.hpp"

#include <algorithm>

#include "diagnostics/codes/to_box2d.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"

namespace fx2dio {

void report_swung_offset(const Scene& scene, int body, Reporter& reporter) {
  const Body& subject = scene.bodies[body];
  const auto is_offset = [](const Collider& each) {
    return each.placement.pose.position != Vec2{};
  };
  if (scene.rules.quirks.offsets_ignore_rotation && can_turn(subject) &&
      std::ranges::any_of(subject.colliders, is_offset)) {
    reporter.report<codes::offset_turns>(subject, body_label(scene, body));
  }
}

}  // namespace fx2dio
