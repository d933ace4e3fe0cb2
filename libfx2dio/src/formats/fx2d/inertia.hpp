#pragma once

#include "fx2dio/shape.hpp"

namespace fx2dio::fx2d {

/// The inertia that Fx2D gives an entity of this mass and visual shape when the file states none.
/// It is taken about the shape's own origin, and is only rough for round ends and corners.
double computed_inertia(const Shape& shape, Vec2 origin, double mass);

}  // namespace fx2dio::fx2d
