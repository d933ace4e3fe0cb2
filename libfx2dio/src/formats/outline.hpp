#pragma once

#include <string_view>
#include <vector>

#include "document/values.hpp"

// Checks that every format's list of points needs.
namespace fx2dio {

/// Removes and reports each point that repeats the one before it. `closed` makes the last point
/// come before the first.
void remove_repeated_points(std::vector<Vec2>& points, bool closed, Node shape, Reporter& reporter);

/// The points as an engine stores them.
std::vector<Vec2> as_float32(std::span<const Vec2> points);

/// Whether the outline, in either direction, encloses its whole hull once, to float32 precision.
bool fills_its_hull(std::span<const Vec2> outline);

/// Reports that the shape, which its key names, cannot exist: `why` completes "the circle ...".
std::nullopt_t reject_shape(Node shape, std::string_view why, Reporter& reporter);

}  // namespace fx2dio
