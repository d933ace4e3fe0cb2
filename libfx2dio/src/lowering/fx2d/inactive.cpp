#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {

void retire_inactive_bodies(Scene& scene, Context& context) {
  std::vector<bool> doomed;
  for (const Joint& joint : scene.joints) {
    doomed.push_back(!scene.bodies[joint.body_a].active || !scene.bodies[joint.body_b].active);
    if (doomed.back()) report_dropped_joint(scene, joint, context);
  }
  remove_joints(scene, std::move(doomed));

  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    if (body.active) continue;
    context.reporter.report<codes::body_inactive>(body, body_label(scene, i));
    // Sensors are still drawn and take the same shapes as solids, but push nothing.
    for (Collider& collider : body.colliders) collider.surface.sensor = true;
    body.type = context.wholes[i].type = BodyType::fixed;
    body.active = true;
  }
}

}  // namespace fx2dio::to_fx2d
