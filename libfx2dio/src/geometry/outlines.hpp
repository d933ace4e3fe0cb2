#pragma once

#include <span>
#include <vector>

#include "fx2dio/shape.hpp"

// Reshaping convex, anticlockwise outlines.
namespace fx2dio {

/// Every side moved out by `margin`; a very sharp corner falls short.
std::vector<Vec2> grown_outline(std::span<const Vec2> outline, double margin);

/// Without the vertices that float32 rounding could turn into a dent.
std::vector<Vec2> sturdy_outline(std::vector<Vec2> outline);

/// Nearly the same outline with its vertex mean as near `goal` as a few more vertices bring it.
/// They round off corners, since a vertex within a side would split that side's contacts.
std::vector<Vec2> with_mean_near(std::span<const Vec2> outline, Vec2 goal, double tolerance);

/// One thin polygon for each straight run of a line. Where runs join smoothly, each ends in a point
/// within its neighbour, so that nothing sliding along catches on the seam.
std::vector<Polygon> slabs_along(std::span<const Vec2> line, double half_thickness);

}  // namespace fx2dio
