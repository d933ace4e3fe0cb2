#include "formats/outline.hpp"

#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "geometry/polygons.hpp"
#include "text/number.hpp"

namespace fx2dio {

void remove_repeated_points(std::vector<Vec2>& points, bool closed, Node shape,
                            Reporter& reporter) {
  const auto repeat = std::adjacent_find(points.begin(), points.end());
  const bool closes_itself = closed && points.size() > 1 && points.front() == points.back();
  if (repeat == points.end() && !closes_itself) return;
  const Vec2 point = repeat == points.end() ? points.back() : *repeat;
  reporter.report<codes::repeated_vertex>(shape.key_location(), shape.key(), number_text(point.x),
                                          number_text(point.y));
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (closes_itself && points.size() > 1) points.pop_back();
}

std::vector<Vec2> as_float32(std::span<const Vec2> points) {
  std::vector<Vec2> stored(points.begin(), points.end());
  for (Vec2& point : stored) point = as_float32(point);
  return stored;
}

bool fills_its_hull(std::span<const Vec2> outline) {
  constexpr double float32_noise = 1e-5;
  const double hull_area = signed_area(convex_hull({outline.begin(), outline.end()}));
  return std::abs(std::abs(signed_area(outline)) - hull_area) <= float32_noise * hull_area;
}

std::nullopt_t reject_shape(Node shape, std::string_view why, Reporter& reporter) {
  reporter.report<codes::degenerate_shape>(shape.key_location(), shape.key(), why);
  return std::nullopt;
}

}  // namespace fx2dio
