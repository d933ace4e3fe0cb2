#pragma once

#include "geometry/bounds.hpp"
#include "lowering/fx2d/passes.hpp"

namespace fx2dio::to_fx2d {

/// The box that walls must leave free, so that nothing meets one in the first seconds.
Bounds room_for(const Scene& scene, const Context& context);

}  // namespace fx2dio::to_fx2d
