#pragma once

#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// Trials in which every body is kicked at random, and in which every hinge and slider is driven
/// towards its limits, each one way and then the other. There are none if nothing can yield.
std::vector<Trial> kick_trials(const Context& context, double seconds, std::uint32_t seed);

}  // namespace fx2dio::comparison
