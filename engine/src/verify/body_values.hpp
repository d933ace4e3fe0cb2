#pragma once

#include "verify/differences.hpp"

namespace fx2dio::comparison {

/// The name of the one trait that a kick makes moot.
inline constexpr std::string_view asleep_trait = "starting asleep";

/// Gravity, walls and the settings of the solver.
void compare_worlds(const Context& context, Differences& differences);

/// Unpaired bodies, and each whole's mass, starting state and settings.
void compare_bodies(const Context& context, Differences& differences);

}  // namespace fx2dio::comparison
