#pragma once

#include "fx2dio/body.hpp"

namespace fx2dio {

/// Exact for every shape, rounding included. A line has no mass; its centre is its vertex mean.
MassProperties mass_of(const Shape& shape, double density = 1);
inline double area_of(const Shape& shape) { return mass_of(shape).mass; }

/// Two masses as one rigid whole.
MassProperties combined(const MassProperties& a, const MassProperties& b);
/// What the densities of a body's colliders add up to.
MassProperties mass_of_colliders(const Body& body);

}  // namespace fx2dio
