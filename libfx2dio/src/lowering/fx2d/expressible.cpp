#include "lowering/fx2d/expressible.hpp"

#include <algorithm>

#include "scene/overloaded.hpp"

namespace fx2dio::to_fx2d {
namespace {

bool is_expressible(const Collider& collider) {
  const auto* chain = std::get_if<Chain>(&collider.shape);
  return collider.filter == Filter{} && collider.properties.empty() &&
         (chain == nullptr || (chain->facing == Facing::left && chain->points.size() > 2));
}

bool is_expressible(const Body& body) {
  return body.colliders.size() <= 1 && body.visuals.size() <= 1 &&
         (body.colliders.empty() || is_expressible(body.colliders.front())) &&
         body.mass.center == Vec2{} && body.mass.mass <= fx2d::max_mass &&
         body.linear_damping == body.angular_damping && body.active && body.awake &&
         body.properties.empty();
}

bool is_expressible(const Joint& joint, const fx2d::Reading& reading) {
  const auto is_plain = [](const auto& kind) {
    return !kind.motor.enabled && std::abs(wrapped_angle(kind.reference_angle)) < fx2d::min_length;
  };
  const Overloaded is_known{
      [&](const Revolute& kind) { return is_plain(kind); },
      [&](const Prismatic& kind) { return is_plain(kind); },
      [](const Friction& kind) { return kind == Friction{}; },
      [&](const Distance& kind) { return reading.has_release_keys && kind.spring.frequency == 0; },
      [&](const Rope&) { return reading.has_release_keys; },
      [](const auto&) { return false; }};
  return joint.properties.empty() && std::visit(is_known, joint.kind);
}

}  // namespace

bool is_expressible(const Scene& scene, const fx2d::Reading& reading) {
  return !scene.layers && scene.images.empty() && scene.properties.empty() &&
         std::ranges::all_of(scene.bodies, [](const Body& body) { return is_expressible(body); }) &&
         std::ranges::all_of(scene.joints,
                             [&](const Joint& joint) { return is_expressible(joint, reading); });
}

}  // namespace fx2dio::to_fx2d
