#pragma once

#include "solver/collision/features.hpp"

namespace fx2dio::solver {

/// How two pieces overlap, as Fx2D sees it: one depth for all points.
struct Overlap {
  Vec normal;  ///< from the first piece to the second
  std::array<Vec, 2> points;
  int count = 0;
  float depth = 0;  ///< without points, minus the least that they must move to touch
};

/// In the frame of `a`, which must go first; see `goes_first`.
Overlap overlap_of(const Piece& a, const Piece& b, const Frame& b_in_a, const Quirks& quirks);

}  // namespace fx2dio::solver
