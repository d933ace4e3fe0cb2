#pragma once

#include "diagnostics/reporter.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Reports each object that has a coordinate or a size over `limits::extent`, so that no later step
/// has to fear an overflow in its geometry.
void check_extent(const Scene& scene, Reporter& reporter);

}  // namespace fx2dio
