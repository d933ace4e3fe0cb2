#pragma once

#include <span>
#include <string_view>

#include "fx2dio/math.hpp"

// The shapes that Fx2D refuses, judged as it does, in float32. A fault is words that complete "the
// circle ...", and is empty when there is none.
namespace fx2dio::fx2d {

std::string_view circle_fault(double radius);
std::string_view capsule_fault(double length, double radius);
std::string_view rectangle_fault(Vec2 size);
/// Of a polygon's size; see also `is_concave`.
std::string_view polygon_fault(std::span<const Vec2> vertices);
/// Of an edge or a chain.
std::string_view line_fault(std::span<const Vec2> points);

/// In either winding. Fx2D's test has no tolerance.
bool is_concave(std::span<const Vec2> vertices);

}  // namespace fx2dio::fx2d
