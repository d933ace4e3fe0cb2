#pragma once

#include "verify/differences.hpp"
#include "verify/parts.hpp"

namespace fx2dio::comparison {

/// Checks that each whole covers the same area on both sides, with solids and with sensors.
void compare_outlines(const Context& context, const Parts& parts, Differences& differences);

/// The colliders of a part and of its counterpart.
Site site_of(const Parts& parts, int side, const Part& part);

/// Whether the point lies on or beyond the walls of a side that has them, where the other side may
/// have fixed bodies to do their job.
bool is_behind_walls(const Context& context, int side, Vec2 point);

}  // namespace fx2dio::comparison
