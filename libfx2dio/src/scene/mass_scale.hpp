#pragma once

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Multiplies the masses and efforts of a scene that Fx2D can say, which leaves its motion as it
/// is.
void multiply_masses(Scene& scene, double factor);

}  // namespace fx2dio
