#pragma once

#include <vector>

#include "verify/sides.hpp"

namespace fx2dio::comparison {

/// A body and its counterpart, each with the pieces that are locked to it. The main body is first.
using Whole = Both<std::vector<int>>;

/// The whole that holds every body that cannot move. Either side of it may be empty.
inline constexpr int terrain = 0;

struct Pairing {
  Vec2 shift;  ///< B's coordinates minus A's
  std::vector<Whole> wholes;
  /// By body. It is `no_index` for one that is inactive, a link, or unpaired.
  Both<std::vector<int>> whole_of;
  /// By body, for links: bodies that meet nothing, and only help to stand in for a joint or to
  /// show a picture. Links that are jointed to one another share a number.
  Both<std::vector<int>> linkage_of;
  Both<std::vector<int>> unpaired;  ///< the moving bodies that are left
};

/// Pairs bodies that are alike and in one place; then by annotation, by name and by overlap.
/// `reach` is how far apart, in m, two points may be and still count as one place.
Pairing pair_bodies(const Scene& a, const Scene& b, double reach);

}  // namespace fx2dio::comparison
