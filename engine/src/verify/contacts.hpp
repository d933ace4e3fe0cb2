#pragma once

#include <span>

#include "verify/differences.hpp"
#include "verify/linkages.hpp"
#include "verify/parts.hpp"
#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// Compares each collider's own material, since any body may come to meet it. Between engines that
/// is fair only where there are no pairs to compare instead.
void compare_own_surfaces(const Context& context, const Parts& parts, Differences& differences);

/// Compares who collides with whom and, between engines, the materials as each mixes them. It
/// takes the pairs that met or came near in the trials; for filters also any pair that is free to
/// meet. Returns how many pairs it compared.
int compare_pairs(const Context& context, const Parts& parts, const Linkages& linkages,
                  std::span<const Trial> trials, Differences& differences);

}  // namespace fx2dio::comparison
