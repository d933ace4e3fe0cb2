#pragma once

#include <string>

#include "fx2dio/scene.hpp"

namespace fx2dio::testing {

/// The first value in which two scenes differ, such as "body 3: mass"; empty when there is none.
/// Numbers agree when they round to one float32, or differ by `tolerance` times the larger of 1
/// and their size.
std::string first_difference(const Scene& a, const Scene& b, double tolerance = 0);

}  // namespace fx2dio::testing
