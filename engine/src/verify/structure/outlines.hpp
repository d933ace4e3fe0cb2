#pragma once

#include "verify/differences.hpp"
#include "verify/structure/parts.hpp"

namespace fx2dio::comparison {

/// Checks that each whole covers the same area on both sides, with solids and with sensors.
void compare_outlines(const Context& context, const Parts& parts, Differences& differences);

}  // namespace fx2dio::comparison
