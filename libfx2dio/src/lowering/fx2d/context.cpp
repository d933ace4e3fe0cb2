#include <algorithm>

#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"

namespace fx2dio::to_fx2d {

std::size_t entities_needed(const Scene& scene) {
  std::size_t needed = 0;
  for (const Body& body : scene.bodies) needed += std::max<std::size_t>(body.colliders.size(), 1);
  for (const Joint& joint : scene.joints)
    needed += std::holds_alternative<Revolute>(joint.kind) ? 0 : 2;
  return needed;
}

Context::Context(const Scene& source, const Lowering& lowering)
    : Lowering(lowering),
      reading(*fx2d::reading_for(lowering.options.to)),
      source_rules(source.rules),
      source_pairs(source) {
  std::size_t wanted = entities_needed(source);
  wholes.reserve(source.bodies.size());
  for (const Body& body : source.bodies) {
    Bounds outline;
    for (const Collider& collider : body.colliders) {
      outline.include(bounds_of(collider.shape));
      if (is_line(collider.shape)) wanted += Core(collider.shape).segment_count() - 1;
    }
    wholes.push_back({body.type, body.pose.angle, world_center(body), inverse_mass(body),
                      inverse_inertia(body), length(outline.size()),
                      std::ranges::all_of(body.colliders, is_line, &Collider::shape)});
  }
  crowded = wanted > fx2d::max_entities;
}

}  // namespace fx2dio::to_fx2d
