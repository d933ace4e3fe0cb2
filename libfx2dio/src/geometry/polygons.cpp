#include "geometry/polygons.hpp"

#include <algorithm>
#include <tuple>

namespace fx2dio {

double signed_area(std::span<const Vec2> outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
  }
  return twice / 2;
}

Vec2 vertex_mean(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 point : points) sum += point;
  return points.empty() ? sum : sum / static_cast<double>(points.size());
}

// Andrew's monotone chain.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  std::sort(points.begin(), points.end(),
            [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return points;

  std::vector<Vec2> hull;
  hull.reserve(points.size() + 1);
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= start + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

bool is_strictly_convex(std::span<const Vec2> outline) {
  const std::size_t count = outline.size();
  int laps = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 in = outline[(i + 1) % count] - outline[i];
    const Vec2 out = outline[(i + 2) % count] - outline[(i + 1) % count];
    if (cross(in, out) <= 0) return false;
    if (in.y < 0 && out.y >= 0) ++laps;
  }
  return laps == 1;
}

Polygon polygon_of(const Rectangle& rectangle) {
  const auto [x, y] = 0.5 * rectangle.size;
  Polygon polygon{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
  for (Vec2& vertex : polygon.vertices) vertex = to_world(rectangle.pose, vertex);
  return polygon;
}

std::optional<Rectangle> as_rectangle(std::span<const Vec2> vertices) {
  if (vertices.size() != 4) return {};
  const Vec2 center = vertex_mean(vertices);
  Vec2 width = midpoint(vertices[1] - vertices[0], vertices[2] - vertices[3]);
  Vec2 height = midpoint(vertices[3] - vertices[0], vertices[2] - vertices[1]);
  if (std::abs(width.y) > std::abs(width.x)) std::swap(width, height);
  if (width.x < 0) width = -width;

  constexpr double float32_noise = 4e-7;
  const double tolerance = float32_noise * (length(center) + length(width) + length(height));
  const double angle = std::abs(width.y) <= tolerance && std::abs(height.x) <= tolerance
                           ? 0
                           : std::atan2(width.y, width.x);
  const Rectangle rectangle{{center, angle}, {length(width), length(height)}};
  for (const Vec2 vertex : vertices) {
    const Vec2 local = to_local(rectangle.pose, vertex);
    const Vec2 corner{std::abs(local.x), std::abs(local.y)};
    if (distance(corner, 0.5 * rectangle.size) > tolerance) return {};
  }
  return rectangle;
}

}  // namespace fx2dio
