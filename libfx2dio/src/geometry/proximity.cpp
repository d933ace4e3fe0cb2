#include "geometry/proximity.hpp"

#include <algorithm>
#include <vector>

#include "geometry/box_tree.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A point, a segment or an anticlockwise convex polygon.
using Convex = std::span<const Vec2>;

/// The widest gap between a side of `a` and the whole of `b`.
double widest_gap(Convex a, Convex b) {
  double widest = -infinity;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Vec2 outward = -perpendicular(normalized(a[(i + 1) % a.size()] - a[i]));
    if (outward == Vec2{}) continue;
    double gap = infinity;
    for (const Vec2 point : b) gap = std::min(gap, dot(outward, point - a[i]));
    widest = std::max(widest, gap);
  }
  return widest;
}

[[gnu::flatten]] double nearest_vertex_to_side(Convex sides, Convex vertices) {
  double nearest_squared = infinity;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    for (const Vec2 vertex : vertices) {
      const Vec2 away =
          vertex - closest_on_segment(sides[i], sides[(i + 1) % sides.size()], vertex);
      nearest_squared = std::min(nearest_squared, dot(away, away));
    }
  }
  return std::sqrt(nearest_squared);
}

double convex_separation(Convex a, Convex b) {
  const double gap = std::max(widest_gap(a, b), widest_gap(b, a));
  if (gap < 0 && gap != -infinity) return gap;
  return std::min(nearest_vertex_to_side(a, b), nearest_vertex_to_side(b, a));
}

std::size_t part_count(const Core& core) { return core.filled() ? 1 : core.segment_count(); }

Convex part(const Core& core, std::size_t index) {
  const Convex points = core.points();
  return core.filled() || points.size() == 1 ? points : points.subspan(index, 2);
}

}  // namespace

Vec2 closest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 along = to - from;
  const double span = dot(along, along);
  return span > 0 ? from + std::clamp(dot(point - from, along) / span, 0.0, 1.0) * along : from;
}

double separation(const Shape& a, const Shape& b) {
  const Core core_a(a);
  const Core core_b(b);
  double least = infinity;
  for (std::size_t i = 0; i < part_count(core_a); ++i) {
    for (std::size_t j = 0; j < part_count(core_b); ++j) {
      least = std::min(least, convex_separation(part(core_a, i), part(core_b, j)));
    }
  }
  return least - core_a.radius() - core_b.radius();
}

[[gnu::flatten]] double signed_distance(const Shape& shape, Vec2 point) {
  const Core core(shape);
  double nearest_squared = infinity;
  // From outside a polygon, only the sides that face the point can be the nearest.
  const auto look_at_sides = [&](bool facing_only) {
    for (std::size_t i = 0; i < core.segment_count(); ++i) {
      const auto [from, to] = core.segment(i);
      if (facing_only && cross(to - from, point - from) > 0) continue;
      const Vec2 away = point - closest_on_segment(from, to, point);
      nearest_squared = std::min(nearest_squared, dot(away, away));
    }
  };
  look_at_sides(core.filled());
  const bool inside = nearest_squared == infinity;
  if (inside) look_at_sides(false);
  return (inside ? -1 : 1) * std::sqrt(nearest_squared) - core.radius();
}

void for_each_overlap(std::span<const Bounds> boxes, const std::function<bool(int, int)>& visit) {
  BoxTree({boxes.begin(), boxes.end()}).for_each_overlap(visit);
}

}  // namespace fx2dio
