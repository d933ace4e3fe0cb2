#pragma once

#include "verify/differences.hpp"
#include "verify/structure/linkages.hpp"

namespace fx2dio::comparison {

/// Compares joints value by value where each side has their like. Where a linkage stands in for a
/// joint, it checks only that there is one and that it keeps the pins: kicks must judge the rest.
void compare_joints(const Context& context, const Linkages& linkages, Differences& differences);

}  // namespace fx2dio::comparison
