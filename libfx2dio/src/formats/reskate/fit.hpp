#pragma once

#include <span>
#include <vector>

#include "fx2dio/shape.hpp"

namespace fx2dio::reskate {

struct Fit {
  std::vector<Capsule> capsules;
  double area_error = 0;     ///< the area that only one side covers, over the shapes' area
  double outline_error = 0;  ///< m, the furthest that either side sticks out of the other
};

/// At most 8 capsules, within ReSkate's radii, that cover nearly what the convex shapes do.
Fit fit_capsules(std::span<const Shape> shapes);

}  // namespace fx2dio::reskate
