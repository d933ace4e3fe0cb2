#include "formats/reskate/raster.hpp"

#include <algorithm>

#include "geometry/shapes.hpp"

namespace fx2dio::reskate {

Range Raster::columns_of(const Shape& shape, int row) const {
  const double y = center_of(row, 0).y;
  const Core core(shape);
  Bounds met;
  for (const Vec2 point : core.points()) {
    const double half_chord = square(core.radius()) - square(y - point.y);
    if (half_chord < 0) continue;
    met.include(Vec2{point.x - std::sqrt(half_chord), y});
    met.include(Vec2{point.x + std::sqrt(half_chord), y});
  }
  for (std::size_t i = 0; i < core.segment_count(); ++i) {
    const auto [from, to] = core.segment(i);
    const Vec2 out = core.radius() * perpendicular(normalized(to - from));
    for (const Vec2 start : {from + out, from - out}) {
      const double along = (y - start.y) / (to.y - from.y);
      if (along >= 0 && along <= 1) met.include(start + along * (to - from));
    }
  }
  if (met.empty()) return {};
  const auto column = [&](double x) {
    return std::clamp((x - bounds_.lower.x) / cell_.x, 0.0, double{side});
  };
  return {column(met.lower.x), column(met.upper.x)};
}

void Raster::paint(const Shape& shape) {
  for (int row = 0; row < side; ++row) {
    const auto [from, to] = columns_of(shape, row);
    for (int column = static_cast<int>(from); column < to; ++column) {
      const double share = std::min(to, column + 1.0) - std::max<double>(from, column);
      at(row, column) = std::min(1.0, at(row, column) + share);
    }
  }
}

Raster raster_of(std::span<const Shape> shapes) {
  Bounds bounds;
  for (const Shape& shape : shapes) bounds.include(bounds_of(shape));
  // Two whole cells, so that straight sides fall between rows.
  const Vec2 margin = 2 * bounds.size() / (Raster::side - 4);
  Raster raster({bounds.lower - margin, bounds.upper + margin});
  for (const Shape& shape : shapes) raster.paint(shape);
  return raster;
}

Spread spread_of(std::span<const Shape> shapes) {
  const Raster raster = raster_of(shapes);
  Spread sum;
  double area = 0;
  for (int row = 0; row < Raster::side; ++row) {
    for (int column = 0; column < Raster::side; ++column) {
      const Vec2 point = raster.center_of(row, column);
      const double share = raster.at(row, column);
      area += share;
      sum.xx += share * point.x * point.x;
      sum.xy += share * point.x * point.y;
      sum.yy += share * point.y * point.y;
    }
  }
  return area > 0 ? Spread{sum.xx / area, sum.xy / area, sum.yy / area} : Spread{1, 0, 1};
}

}  // namespace fx2dio::reskate
