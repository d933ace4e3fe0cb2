#pragma once

#include "verify/differences.hpp"

namespace fx2dio::comparison {

// Traits that count in special ways when causes are sought.
inline constexpr std::string_view asleep_trait = "starting asleep";
inline constexpr std::string_view angle_trait = "the starting angle";

/// Gravity, walls and the settings of the solver.
void compare_worlds(const Context& context, Differences& differences);

/// Which layers meet, for files that hold a matrix and no bodies whose pairs could be compared.
void compare_bare_layers(const Context& context, Differences& differences);

/// Unpaired bodies, and each whole's mass, starting state and settings.
void compare_bodies(const Context& context, Differences& differences);

}  // namespace fx2dio::comparison
