#pragma once

#include <span>

#include "fx2dio/scene.hpp"

namespace fx2dio::testing {

/// One dynamic ball for each filter, named "b0", "b1" and so on.
Scene scene_of_filters(std::span<const Filter> filters);

/// Whether each two colliders pass each other's filter, in the scene's order.
std::vector<bool> pairs_of(const Scene& scene);

}  // namespace fx2dio::testing
