#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fx2dio/shape.hpp"

namespace fx2dio {

/// Positive when the outline runs anticlockwise.
double signed_area(std::span<const Vec2> outline);
Vec2 vertex_mean(std::span<const Vec2> points);

/// Anticlockwise, without repeated or collinear points; under 3 points when there is no area.
std::vector<Vec2> convex_hull(std::vector<Vec2> points);
/// Whether an anticlockwise outline turns left at every vertex and goes round once.
bool is_strictly_convex(std::span<const Vec2> outline);

struct Rectangle {
  Pose pose;  ///< of its centre, with the angle within [-pi/4, pi/4]
  Vec2 size;
};

Polygon polygon_of(const Rectangle& rectangle);
/// The rectangle that these vertices form, to float32 precision.
std::optional<Rectangle> as_rectangle(std::span<const Vec2> vertices);

}  // namespace fx2dio
