#pragma once

#include "solver/simulation.hpp"
#include "solver/xpbd/poses.hpp"

namespace fx2dio::solver {

/// Takes each bullet that has advanced into or through something new back to just within it. The
/// bullet keeps its velocity, for the contact to act on.
void hold_back_bullets(Simulation& simulation, Poses& poses);

}  // namespace fx2dio::solver
