#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

// States that the source starts a body in, and that an Fx2D file cannot say.
namespace fx2dio::to_fx2d {

void cap_speeds(Scene& scene, Context& context) {
  if (context.native()) return;
  constexpr double longest_step = 2;  // m
  const double most = longest_step * scene.rules.steps_per_second * scene.rules.substeps;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const double speed = length(body.velocity);
    if (body.type == BodyType::fixed || speed <= most) continue;
    context.reporter.report<codes::speed_capped>(body, body_label(scene, i), most, speed);
    body.velocity = most / speed * body.velocity;
  }
}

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
