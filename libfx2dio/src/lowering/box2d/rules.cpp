#include <algorithm>

#include "diagnostics/codes/to_box2d.hpp"
#include "lowering/box2d/passes.hpp"
#include "lowering/shape_offsets.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

void settle_body_quirks(Scene& scene, int index, Reporter& reporter) {
  const Quirks& quirks = scene.rules.quirks;
  Body& body = scene.bodies[index];
  if (quirks.damping_ignored && (body.linear_damping != 0 || body.angular_damping != 0)) {
    reporter.report<codes::damping_dropped>(body, body_label(scene, index));
    body.linear_damping = body.angular_damping = 0;
  }
  report_swung_offset(scene, index, reporter);
}

void settle_joint_quirks(Scene& scene, int index, Reporter& reporter) {
  const Quirks& quirks = scene.rules.quirks;
  Joint& joint = scene.joints[index];
  if (quirks.jointed_pairs_never_collide && joint.collide_connected) {
    reporter.report<codes::pair_kept_apart>(joint, joint_label(scene, index));
    joint.collide_connected = false;
  }
  const auto* hinge = std::get_if<Revolute>(&joint.kind);
  if (quirks.hinge_limits_reversed && hinge != nullptr && hinge->limit.enabled) {
    reporter.report<codes::hinge_limit_mended>(joint, joint_label(scene, index));
  }
}

bool anything_bounces(const Scene& scene) {
  return std::ranges::any_of(scene.bodies, [](const Body& body) {
    return std::ranges::any_of(
        body.colliders, [](const Collider& collider) { return collider.surface.restitution > 0; });
  });
}

/// One engine's unknown keys could mean something to another.
void drop_extras(Scene& scene) {
  scene.extras.clear();
  for (Joint& joint : scene.joints) joint.extras.clear();
  for (Body& body : scene.bodies) {
    body.extras.clear();
    for (Collider& collider : body.colliders) collider.extras.clear();
  }
}

}  // namespace

void settle_quirks(Scene& scene, Lowering& lowering) {
  for (int i = 0; i < std::ssize(scene.bodies); ++i)
    settle_body_quirks(scene, i, lowering.reporter);
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    settle_joint_quirks(scene, i, lowering.reporter);
  }
}

void adopt_rules(Scene& scene, Lowering& lowering) {
  scene.mouse_drag.reset();
  for (Body& body : scene.bodies) {
    body.bare_surface.reset();
    for (Collider& collider : body.colliders) collider.placement = {};
  }
  scene.rules.quirks = {};
  if (is_native(scene.rules)) return;

  drop_extras(scene);
  const Rules rules{.steps_per_second = scene.rules.steps_per_second,
                    .allow_sleep = scene.rules.allow_sleep};
  if (scene.rules.bounce_threshold < rules.bounce_threshold && anything_bounces(scene)) {
    lowering.reporter.report<codes::slow_bounces_lost>(scene, rules.bounce_threshold,
                                                       scene.rules.bounce_threshold);
  }
  scene.rules = rules;
}

}  // namespace fx2dio::box2d
