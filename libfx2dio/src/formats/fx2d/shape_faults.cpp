#include "formats/fx2d/shape_faults.hpp"

#include <algorithm>

#include "formats/fx2d/reading.hpp"
#include "formats/outline.hpp"
#include "geometry/polygons.hpp"
#include "text/number.hpp"

namespace fx2dio::fx2d {
namespace {

bool exceeds(double size, double least) { return as_float32(size) > as_float32(least); }

bool turns_both_ways(std::span<const Vec2> points) {
  bool left = false;
  bool right = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 corner = as_float32(points[(i + 1) % points.size()]);
    const Vec2 in = as_float32(corner - as_float32(points[i]));
    const Vec2 out = as_float32(as_float32(points[(i + 2) % points.size()]) - corner);
    const double turn = as_float32(in.x * out.y) - as_float32(in.y * out.x);
    left |= turn > 0;
    right |= turn < 0;
  }
  return left && right;
}

}  // namespace

std::string_view circle_fault(double radius) {
  return exceeds(radius, min_length) ? "" : "needs a radius over 0.000001";
}

std::string_view capsule_fault(double length, double radius) {
  if (length < 0 || radius < 0) return "cannot have a negative size";
  return exceeds(std::max(length, radius), min_length) ? "" : "needs a length or a radius";
}

std::string_view rectangle_fault(Vec2 size) {
  const Vec2 half = 0.5 * as_float32(size);
  if (half.x > 0 && exceeds(half.x * half.y, min_area)) return "";
  return "needs a positive width and height, and an area over 0.000004";
}

std::string_view polygon_fault(std::span<const Vec2> vertices) {
  if (vertices.size() < 3) return "needs 3 vertices";
  return exceeds(std::abs(signed_area(as_float32(vertices))), min_area)
             ? ""
             : "needs an area over 0.000001";
}

std::string_view line_fault(std::span<const Vec2> points) {
  const auto coincide = [](Vec2 a, Vec2 b) {
    return !exceeds(distance(as_float32(a), as_float32(b)), min_length);
  };
  const bool repeats = std::adjacent_find(points.begin(), points.end(), coincide) != points.end();
  return repeats ? "has a point twice in a row" : "";
}

bool is_concave(std::span<const Vec2> vertices) {
  // A star turns one way only, but is no more a solid than a dented outline is.
  constexpr std::size_t smallest_star = 5;
  return turns_both_ways(vertices) ||
         (vertices.size() >= smallest_star && !fills_its_hull(vertices));
}

}  // namespace fx2dio::fx2d
