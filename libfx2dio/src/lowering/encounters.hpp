#pragma once

#include <vector>

#include "fx2dio/scene.hpp"

namespace fx2dio {

struct ColliderRef {
  int body = no_index;
  int collider = no_index;
};

inline const Collider& collider_at(const Scene& scene, ColliderRef ref) {
  return scene.bodies[ref.body].colliders[ref.collider];
}

struct Encounter {
  ColliderRef a;
  ColliderRef b;
  double likelihood = 0;  ///< 1 for a pair that touches at the start, and less for the others
};

/// The pairs of solid colliders that filters and joints let collide and that are likely to: those
/// that start close, those in the way of a fall, and a sample of each mix of frictions. Their
/// number grows no faster than the scene.
std::vector<Encounter> likely_encounters(const Scene& scene);

}  // namespace fx2dio
