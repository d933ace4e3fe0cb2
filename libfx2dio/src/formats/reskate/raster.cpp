#include "formats/reskate/raster.hpp"

#include <algorithm>

#include "geometry/shapes.hpp"

namespace fx2dio::reskate {

int Raster::row_from(double y) const {
  return static_cast<int>(
      std::clamp(std::ceil((y - bounds_.lower.y) / cell_.y - 0.5), 0.0, double{side}));
}

// The outline is a disc at each point, and each segment moved out to either side.
Raster::Spans Raster::spans_of(const Shape& shape) const {
  const Core core(shape);
  const Bounds box = bounds_of(shape);
  Spans spans{row_from(box.lower.y), row_from(box.upper.y)};
  const auto rows = std::span(spans.columns).first(spans.end).subspan(spans.first);
  std::ranges::fill(rows, Range{box.upper.x, box.lower.x});
  const auto widen = [&](int row, double left, double right) {
    Range& met = spans.columns[row];
    met = {std::min(met.lower, left), std::max(met.upper, right)};
  };

  const double radius = core.radius();
  for (const Vec2 point : core.points()) {
    for (int row = row_from(point.y - radius), end = row_from(point.y + radius); row < end; ++row) {
      const double half =
          std::sqrt(std::abs(square(radius) - square(center_of(row, 0).y - point.y)));
      widen(row, point.x - half, point.x + half);
    }
  }
  for (std::size_t i = 0; i < core.segment_count(); ++i) {
    auto [low, high] = core.segment(i);
    if (low.y == high.y) continue;
    if (low.y > high.y) std::swap(low, high);
    const Vec2 out = radius * perpendicular(normalized(high - low));
    const double slope = (high.x - low.x) / (high.y - low.y);
    for (const Vec2 shift : {out, -out}) {
      const Vec2 start = low + shift;
      for (int row = row_from(start.y), end = row_from(high.y + shift.y); row < end; ++row) {
        const double x = start.x + slope * (center_of(row, 0).y - start.y);
        widen(row, x, x);
      }
    }
  }

  const double per_metre = 1 / cell_.x;
  for (Range& met : rows) {
    const double from = std::clamp((met.lower - bounds_.lower.x) * per_metre, 0.0, double{side});
    met = {from, std::clamp((met.upper - bounds_.lower.x) * per_metre, from, double{side})};
  }
  return spans;
}

void Raster::paint(const Shape& shape) {
  const Spans spans = spans_of(shape);
  for (int row = spans.first; row < spans.end; ++row) {
    const auto [from, to] = spans.columns[row];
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
