#pragma once

#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// By body of A, a number that it shares with every dynamic body that could have swayed it in the
/// trial: through joints, through meetings in either run, or by coming near.
std::vector<int> neighbourhoods_of(const Context& context, const Trial& trial);

}  // namespace fx2dio::comparison
