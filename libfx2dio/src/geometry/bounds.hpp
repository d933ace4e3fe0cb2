#pragma once

#include <algorithm>
#include <limits>

#include "fx2dio/math.hpp"

namespace fx2dio {

/// An axis-aligned box, which starts out empty.
struct Bounds {
  Vec2 lower{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Vec2 upper = -lower;

  bool empty() const { return lower.x > upper.x; }
  Vec2 size() const { return empty() ? Vec2{} : upper - lower; }
  Vec2 center() const { return empty() ? Vec2{} : midpoint(lower, upper); }

  void include(Vec2 point) { include({point, point}); }
  void include(const Bounds& other) {
    lower = {std::min(lower.x, other.lower.x), std::min(lower.y, other.lower.y)};
    upper = {std::max(upper.x, other.upper.x), std::max(upper.y, other.upper.y)};
  }
  Bounds grown(double margin) const {
    return {lower - Vec2{margin, margin}, upper + Vec2{margin, margin}};
  }
  bool contains(const Bounds& other) const {
    return lower.x <= other.lower.x && other.upper.x <= upper.x && lower.y <= other.lower.y &&
           other.upper.y <= upper.y;
  }

  bool overlaps(const Bounds& other) const {
    return lower.x <= other.upper.x && other.lower.x <= upper.x && lower.y <= other.upper.y &&
           other.lower.y <= upper.y;
  }
};

}  // namespace fx2dio
