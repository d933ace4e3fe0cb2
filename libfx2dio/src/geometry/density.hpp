#pragma once

#include "fx2dio/body.hpp"

namespace fx2dio {

/// Scales a dynamic body's densities, or sets them evenly when it has none, so that they add up to
/// its mass.
void match_density_to_mass(Body& body);

}  // namespace fx2dio
