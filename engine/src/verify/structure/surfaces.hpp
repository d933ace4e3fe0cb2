#pragma once

#include "verify/differences.hpp"
#include "verify/structure/parts.hpp"

namespace fx2dio::comparison {

/// Box2D moves a fixed body that has a velocity once something touches it, which no run may do.
void compare_terrain_motion(const Context& context, const Parts& parts, Differences& differences);

/// Compares each collider's own material, since any body may come to meet it. Between engines that
/// is fair only where there are no pairs to compare instead.
void compare_own_surfaces(const Context& context, const Parts& parts, Differences& differences);

}  // namespace fx2dio::comparison
