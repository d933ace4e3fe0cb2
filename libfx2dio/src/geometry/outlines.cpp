#include "geometry/outlines.hpp"

#include <algorithm>

#include "geometry/bounds.hpp"
#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"

namespace fx2dio {
namespace {

struct Corner {
  Vec2 before;
  Vec2 at;
  Vec2 after;

  Vec2 in() const { return normalized(at - before); }
  Vec2 out() const { return normalized(after - at); }
};

Corner corner_of(std::span<const Vec2> outline, std::size_t index) {
  const std::size_t count = outline.size();
  return {outline[(index + count - 1) % count], outline[index], outline[(index + 1) % count]};
}

double extent_of(std::span<const Vec2> points) {
  Bounds bounds;
  for (const Vec2 point : points) bounds.include(point);
  return length(bounds.size());
}

/// How many vertices should stand at each corner for their mean to be near `goal`.
std::vector<int> corner_counts(std::span<const Vec2> outline, Vec2 goal, double tolerance) {
  constexpr int most_added = 16;
  constexpr int most_at_a_corner = 8;
  constexpr double flattest_corner = 0.98;  // cosine of the turn

  std::vector<int> counts(outline.size(), 1);
  std::vector<int> best = counts;
  auto total = static_cast<double>(outline.size());
  Vec2 excess = total * (vertex_mean(outline) - goal);
  double least_error = length(excess) / total;
  for (int added = 0; added < most_added && least_error > tolerance; ++added) {
    std::size_t pick = outline.size();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Corner corner = corner_of(outline, i);
      if (counts[i] == most_at_a_corner || dot(corner.in(), corner.out()) > flattest_corner)
        continue;
      if (pick == outline.size() ||
          length(excess + outline[i] - goal) < length(excess + outline[pick] - goal)) {
        pick = i;
      }
    }
    if (pick == outline.size()) break;
    ++counts[pick];
    excess += outline[pick] - goal;
    if (const double error = length(excess) / ++total; error < least_error) {
      least_error = error;
      best = counts;
    }
  }
  return best;
}

/// Without repeated points or those that lie on the way between their neighbours.
std::vector<Vec2> straightened(std::span<const Vec2> line) {
  constexpr double straight = 1e-5;  // m
  std::vector<Vec2> kept;
  for (const Vec2 point : line) {
    if (!kept.empty() && distance(kept.back(), point) < straight) continue;
    if (kept.size() >= 2 && distance(closest_on_segment(kept[kept.size() - 2], point, kept.back()),
                                     kept.back()) < straight) {
      kept.pop_back();
    }
    kept.push_back(point);
  }
  return kept;
}

}  // namespace

std::vector<Vec2> grown_outline(std::span<const Vec2> outline, double margin) {
  constexpr double longest_mitre = 3;
  std::vector<Vec2> grown;
  grown.reserve(outline.size());
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Corner corner = corner_of(outline, i);
    const Vec2 bisector = -perpendicular(corner.in() + corner.out());
    const double mitre = std::min(2 / length(bisector), longest_mitre);
    grown.push_back(corner.at + margin * mitre * normalized(bisector));
  }
  return grown;
}

std::vector<Vec2> sturdy_outline(std::vector<Vec2> outline) {
  const double least_bulge = 2e-6 * extent_of(outline);
  for (std::size_t i = 0, sound = 0; outline.size() > 3 && sound < outline.size();) {
    const auto [before, at, after] = corner_of(outline, i);
    if (cross(at - before, after - at) > least_bulge * distance(before, after)) {
      ++sound;
      ++i;
    } else {
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
      i += outline.size() - 1;
      sound = 0;
    }
    i %= outline.size();
  }
  return outline;
}

std::vector<Vec2> with_mean_near(std::span<const Vec2> outline, Vec2 goal, double tolerance) {
  const std::vector<int> counts = corner_counts(outline, goal, tolerance);
  const double rounding = 0.004 * extent_of(outline);
  std::vector<Vec2> result;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Corner corner = corner_of(outline, i);
    if (counts[i] == 1) {
      result.push_back(corner.at);
      continue;
    }
    const double reach = std::min(
        {rounding, distance(corner.before, corner.at) / 4, distance(corner.at, corner.after) / 4});
    for (int k = 0; k < counts[i]; ++k) {
      const double t = k / (counts[i] - 1.0);  // along a parabola that touches both sides
      result.push_back(corner.at +
                       reach * (square(t) * corner.out() - square(1 - t) * corner.in()));
    }
  }
  return sturdy_outline(std::move(result));
}

std::vector<Polygon> slabs_along(std::span<const Vec2> line, double half_thickness) {
  constexpr double longest_tip = 0.1;    // m
  constexpr double sharpest_seam = 0.8;  // cosine of the turn
  const std::vector<Vec2> points = straightened(line);
  const std::size_t count = points.size();
  const bool loop = count > 3 && points.front() == points.back();

  std::vector<Polygon> slabs;
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const Vec2 from = points[i];
    const Vec2 to = points[i + 1];
    const Vec2 along = normalized(to - from);
    const Vec2 side = half_thickness * perpendicular(along);
    std::vector<Vec2> corners{from - side, to - side, to + side, from + side};
    const auto add_tip = [&](Vec2 end, Vec2 outward, Vec2 neighbour) {
      const Vec2 onward = normalized(neighbour - end);
      if (dot(outward, onward) < sharpest_seam) return;
      const double within_band = half_thickness / (std::abs(cross(outward, onward)) + 1e-9);
      corners.push_back(end +
                        std::min({longest_tip, distance(end, neighbour), within_band}) * onward);
    };
    if (i > 0 || loop) add_tip(from, -along, points[i > 0 ? i - 1 : count - 2]);
    if (i + 2 < count || loop) add_tip(to, along, points[i + 2 < count ? i + 2 : 1]);
    slabs.push_back({sturdy_outline(convex_hull(std::move(corners)))});
  }
  return slabs;
}

}  // namespace fx2dio
