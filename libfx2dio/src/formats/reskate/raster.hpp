#pragma once

#include <array>
#include <span>

#include "fx2dio/shape.hpp"
#include "geometry/bounds.hpp"

namespace fx2dio::reskate {

/// A value for each cell of a grid that is stretched over some bounds.
class Raster {
 public:
  static constexpr int side = 64;

  explicit Raster(const Bounds& bounds) : bounds_(bounds), cell_(bounds.size() / side) {}

  const Bounds& bounds() const { return bounds_; }
  Vec2 cell_size() const { return cell_; }
  Vec2 center_of(int row, int column) const {
    return bounds_.lower + Vec2{(column + 0.5) * cell_.x, (row + 0.5) * cell_.y};
  }
  double at(int row, int column) const { return cells_[row][column]; }
  double& at(int row, int column) { return cells_[row][column]; }

  /// Adds the share of each cell that a convex shape covers, up to 1.
  void paint(const Shape& shape);

  /// The columns that a convex shape spans along the middle of each row, as fractions. Only the
  /// rows from `first` up to `end` are set.
  struct Spans {
    int first;
    int end;
    std::array<Range, side> columns;
  };
  Spans spans_of(const Shape& shape) const;

 private:
  /// The first row whose middle is not below `y`, or `side`.
  int row_from(double y) const;

  Bounds bounds_;
  Vec2 cell_;
  std::array<std::array<double, side>, side> cells_{};
};

/// The shapes painted on a grid that leaves a margin round them.
Raster raster_of(std::span<const Shape> shapes);

/// How an area is spread about the origin, as means over it in m².
struct Spread {
  double xx = 0;
  double xy = 0;
  double yy = 0;
};

Spread spread_of(std::span<const Shape> shapes);

}  // namespace fx2dio::reskate
