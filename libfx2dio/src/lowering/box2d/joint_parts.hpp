#pragma once

#include <algorithm>

#include "fx2dio/scene.hpp"

// What the passes that replace joints build with.
namespace fx2dio::box2d {

/// 1/kg: how readily a point of the body moves along `direction`, a unit vector in the world.
inline double inverse_mass_at(const Body& body, Vec2 anchor, Vec2 direction) {
  const Vec2 arm = to_world(body.pose, anchor) - world_center(body);
  return inverse_mass(body) + inverse_inertia(body) * square(cross(arm, direction));
}

/// The like for the parting of the joint's two anchors.
inline double inverse_mass_along(const Scene& scene, const Joint& joint, Vec2 direction) {
  return inverse_mass_at(scene.bodies[joint.body_a], joint.anchor_a, direction) +
         inverse_mass_at(scene.bodies[joint.body_b], joint.anchor_b, direction);
}

/// From anchor A to anchor B, in the world.
inline Vec2 span_of(const Scene& scene, const Joint& joint) {
  return to_world(scene.bodies[joint.body_b].pose, joint.anchor_b) -
         to_world(scene.bodies[joint.body_a].pose, joint.anchor_a);
}

/// `stiffness` and `inverse_mass` are positive. Box2D's implicit step damps a spring by the
/// stiffness times the step, so that much less damping is asked for.
inline Spring spring_of(double stiffness, double damping, double inverse_mass, const Rules& rules) {
  const double rate = std::sqrt(stiffness * inverse_mass);
  const double added = std::max(0.0, damping - stiffness / rules.steps_per_second);
  return {rate / (2 * pi), added * inverse_mass / (2 * rate)};
}

/// It seeks a speed that Box2D lets no body reach, and so never eases off.
inline Motor steady_motor(double effort) {
  constexpr double unreachable_speed = 1000;  // rad/s or m/s
  return {true, std::copysign(unreachable_speed, effort), std::abs(effort)};
}

/// A joint that helps to stand in for `joint`, between the same anchors.
inline Joint link_for(const Joint& joint, std::string_view purpose, const JointKind& kind) {
  Joint link{.kind = kind,
             .body_a = joint.body_a,
             .body_b = joint.body_b,
             .anchor_a = joint.anchor_a,
             .anchor_b = joint.anchor_b,
             .collide_connected = joint.collide_connected};
  link.name = joint.name + "_" + std::string(purpose);
  link.lineage = {Role::link, joint.lineage.source};
  link.location = joint.location;
  return link;
}

}  // namespace fx2dio::box2d
