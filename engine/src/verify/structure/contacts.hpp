#pragma once

#include <span>

#include "verify/differences.hpp"
#include "verify/structure/linkages.hpp"
#include "verify/structure/parts.hpp"
#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// Compares who collides with whom and, between engines, the materials as each mixes them. It
/// takes the pairs that met or came near in the trials; for filters also any pair that is free to
/// meet. Returns how many pairs it compared.
int compare_pairs(const Context& context, const Parts& parts, const Linkages& linkages,
                  std::span<const Trial> trials, Differences& differences);

}  // namespace fx2dio::comparison
