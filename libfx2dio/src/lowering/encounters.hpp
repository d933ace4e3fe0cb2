#pragma once

#include <vector>

#include "scene/solids.hpp"

namespace fx2dio {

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
