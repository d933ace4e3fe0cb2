#pragma once

#include "lowering/lowering.hpp"

namespace fx2dio {

/// Turns any scene into one that R.U.B.E can say exactly. A R.U.B.E scene is left as it is.
void lower_to_box2d(Scene& scene, Lowering& lowering);

}  // namespace fx2dio
