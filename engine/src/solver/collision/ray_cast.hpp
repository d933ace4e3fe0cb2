#pragma once

#include "solver/collision/broad_phase.hpp"

namespace fx2dio::solver {

/// A ray passes out of a shape that it starts in, and through the back of a one-sided chain.
std::optional<RayHit> cast_ray(const Ray& ray, const Bodies& bodies, const Pieces& pieces,
                               const BroadPhase& broad_phase);

}  // namespace fx2dio::solver
