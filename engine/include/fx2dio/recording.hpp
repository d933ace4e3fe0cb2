#pragma once

#include <vector>

#include "fx2dio/math.hpp"

namespace fx2dio {

/// Where each body's origin was at a series of moments, the first of which is the start.
struct Recording {
  std::vector<double> times;             ///< s, rising from 0
  std::vector<std::vector<Pose>> poses;  ///< by moment, then by body
};

}  // namespace fx2dio
