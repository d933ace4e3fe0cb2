#pragma once

#include <string>
#include <vector>

#include "verify/pairing/figures.hpp"

namespace fx2dio::comparison {

/// A point that a conversion or an edit is likely to leave in its place among the others.
struct Landmark {
  enum class Kind { still, terrain_corner, center_of_mass, moving_collider };

  Vec2 point;
  double size = 0;   ///< of what it marks, in any unit
  std::string name;  ///< may be empty
  Kind kind = Kind::still;
};

/// The centre of mass of each locked cluster, the middles of colliders and of a chain's segments,
/// and two corners of the box around the terrain, which stay however it is cut up or merged.
std::vector<Landmark> landmarks_of(const std::vector<Figure>& figures);

/// The shift, B minus A, that brings the greatest share of landmarks to within `reach` of one
/// another. Each kind has a say of its own, since a tiled terrain fits many shifts. No
/// shift at all is favoured.
Vec2 find_shift(const Both<std::vector<Landmark>>& landmarks, double reach);

}  // namespace fx2dio::comparison
