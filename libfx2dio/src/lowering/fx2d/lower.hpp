#pragma once

#include "lowering/lowering.hpp"

namespace fx2dio {

/// Turns any scene into one that the Fx2D reading named by `options.to` can say, and that moves in
/// that engine as the source does in its own.
void lower_to_fx2d(Scene& scene, Lowering& lowering);

}  // namespace fx2dio
