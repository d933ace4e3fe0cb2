#include "geometry/polygons.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/edit.hpp"
#include "scene/motion.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// The angle at which the entity's picture, or else its shape, is an upright rectangle.
double natural_angle(const Body& entity, double source_angle) {
  if (!entity.visuals.empty() && entity.visuals[0].placement.pose.angle != 0) {
    return entity.visuals[0].placement.pose.angle;
  }
  const auto* polygon =
      entity.colliders.empty() ? nullptr : std::get_if<Polygon>(&entity.colliders[0].shape);
  const auto rectangle = polygon != nullptr ? as_rectangle(polygon->vertices) : std::nullopt;
  if (!rectangle) return source_angle;
  const double skew = std::remainder(rectangle->pose.angle - source_angle, pi / 2);
  return std::abs(skew) < 1e-5 ? source_angle : source_angle + skew;
}

/// Fx2D has no reference angle, so what is stated in joint angles must absorb it.
void absorb_reference_angle(Joint& joint, double turn) {
  if (joint.servo && joint.servo->mode == ControlMode::position) {
    joint.servo->target = wrapped_angle(joint.servo->target + turn);
  }
  if (auto* hinge = std::get_if<Revolute>(&joint.kind)) hinge->reference_angle = 0;
}

}  // namespace

// With every angle at 0 no reading can misread one, and no slider snaps its bodies round.
void square_frames(Scene& scene, Context& /*context*/) {
  std::vector<Pose> frames;
  frames.reserve(scene.bodies.size());
  for (Body& body : scene.bodies) {
    if (body.type == BodyType::fixed) {
      stop(body);
    }
    body.gravity_scale = gravity_share(body);
    frames.push_back({world_center(body), 0});
    for (Collider& collider : body.colliders) collider.placement = {};
    for (Visual& visual : body.visuals) visual.placement = {};
  }
  reframe_bodies(scene, frames);
}

void restore_angles(Scene& scene, Context& context) {
  std::vector<bool> held(scene.bodies.size(), context.portable());
  for (const Joint& joint : scene.joints) {
    const auto* hinge = std::get_if<Revolute>(&joint.kind);
    if (std::holds_alternative<Prismatic>(joint.kind) ||
        (hinge != nullptr && hinge->limit.enabled)) {
      held[joint.body_a] = held[joint.body_b] = true;
    }
  }
  std::vector<Pose> frames;
  frames.reserve(scene.bodies.size());
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& entity = scene.bodies[i];
    const double source_angle = i < context.wholes.size() ? context.wholes[i].angle : 0;
    frames.push_back({entity.pose.position, held[i] ? 0 : natural_angle(entity, source_angle)});
    for (Visual& visual : entity.visuals) visual.placement = {};
  }
  reframe_bodies(scene, frames);
  for (Joint& joint : scene.joints) {
    const double turn = frames[joint.body_b].angle - frames[joint.body_a].angle;
    const bool angular = std::holds_alternative<Revolute>(joint.kind) ||
                         std::holds_alternative<Friction>(joint.kind);
    if (angular && turn != 0) absorb_reference_angle(joint, turn);
  }
}

}  // namespace fx2dio::to_fx2d
