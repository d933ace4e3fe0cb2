#pragma once

#include <functional>
#include <span>

#include "fx2dio/shape.hpp"
#include "geometry/bounds.hpp"

namespace fx2dio {

Vec2 closest_on_segment(Vec2 from, Vec2 to, Vec2 point);

/// From the shape's surface to the point; negative inside.
double signed_distance(const Shape& shape, Vec2 point);

/// The gap between two shapes in one frame, or minus the depth to which they overlap.
double separation(const Shape& a, const Shape& b);

/// Calls `visit` with the lower index first for each two boxes that overlap, in a fixed order,
/// until it returns false.
void for_each_overlap(std::span<const Bounds> boxes, const std::function<bool(int, int)>& visit);

}  // namespace fx2dio
