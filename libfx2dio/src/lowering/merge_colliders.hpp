#pragma once

#include <vector>

#include "fx2dio/body.hpp"

namespace fx2dio {

/// Joins neighbouring polygons that are alike in all but shape and whose union is convex.
/// Unless `across_names`, those that game code could tell apart stay apart.
void merge_convex_neighbours(std::vector<Collider>& colliders, bool across_names = false);

struct MergeLimits {
  double depth = 0;          ///< m; how far a hull may stand off the body's true outline
  std::size_t pieces = 0;    ///< while there are more than this, ...
  double crowded_depth = 0;  ///< ... it may stand off this far
  /// Other bodies' shapes nearby, in this body's frame. No hull comes closer to one than its parts.
  std::vector<Shape> neighbours;
};

/// Replaces solid colliders by hulls, the closest fit first. Returns how far the hulls stand off.
double merge_into_hulls(std::vector<Collider>& colliders, const MergeLimits& limits);

}  // namespace fx2dio
