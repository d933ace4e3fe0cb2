#pragma once

#include <string>
#include <vector>

#include "verify/sides.hpp"

namespace fx2dio::comparison {

/// A point that a conversion or an edit is likely to leave in its place among the others.
struct Landmark {
  Vec2 point;
  double size = 0;   ///< of what it marks, in any unit
  std::string name;  ///< may be empty
  bool moves = false;
};

/// Centres of mass, and the middles of colliders and of a chain's segments.
std::vector<Landmark> landmarks_of(const Scene& scene);

/// The shift, B minus A, that brings the greatest share of landmarks to within `reach` of one
/// another. Those that move have a say of their own, since a tiled terrain fits many shifts. No
/// shift at all wins a tie.
Vec2 find_shift(const Both<std::vector<Landmark>>& landmarks, double reach);

}  // namespace fx2dio::comparison
