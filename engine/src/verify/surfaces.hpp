#pragma once

#include "verify/differences.hpp"
#include "verify/parts.hpp"

namespace fx2dio::comparison {

/// Compares each collider's own material, since any body may come to meet it. Between engines that
/// is fair only where there are no pairs to compare instead.
void compare_own_surfaces(const Context& context, const Parts& parts, Differences& differences);

}  // namespace fx2dio::comparison
