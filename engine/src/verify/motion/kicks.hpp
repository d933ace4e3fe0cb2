#pragma once

#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// Trials in which every body is kicked: in empty space, which tries joints and damping; along the
/// ground, which tries friction; and at random. There are none if nothing can yield.
std::vector<Trial> kick_trials(const Context& context, double seconds, std::uint32_t seed);

}  // namespace fx2dio::comparison
