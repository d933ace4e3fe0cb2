#pragma once

#include <vector>

#include "fx2dio/scene.hpp"
#include "geometry/bounds.hpp"

namespace fx2dio::to_fx2d {

/// For each entity, a box that its shape can never leave. It is infinite unless the entity is
/// fixed, or tied by a run of joints to one that is.
std::vector<Bounds> reach_of_entities(const Scene& scene);

}  // namespace fx2dio::to_fx2d
