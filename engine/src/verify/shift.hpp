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
};

/// Centres of mass, and the middles of colliders and of a chain's segments.
std::vector<Landmark> landmarks_of(const Scene& scene);

/// The shift, B minus A, that brings the most landmarks to within `reach` of one another. No shift
/// wins a tie.
Vec2 find_shift(const Both<std::vector<Landmark>>& landmarks, double reach);

}  // namespace fx2dio::comparison
