#pragma once

#include "formats/fx2d/reading.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::to_fx2d {

/// Whether a file could say the scene as it stands. One that was read from Fx2D always could, but
/// one that was restored from R.U.B.E may have gained anything there.
bool is_expressible(const Scene& scene, const fx2d::Reading& reading);

}  // namespace fx2dio::to_fx2d
