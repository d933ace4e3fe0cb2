#include "lowering/fx2d/mass_shares.hpp"

#include <algorithm>
#include <array>

#include "geometry/mass.hpp"
#include "geometry/outlines.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr double sensor_share = 0.002;
constexpr double usual_evenness = 0.6;
constexpr double gathered_share = 0.8;
constexpr double unnoticed_offset = 0.006;  // of the body's size
constexpr double most_spread = 0.8;         // of the inertia; the rest is the entities' own

struct Point {
  Vec2 at;
  double share;
  bool solid;
};

void normalise(std::vector<Point>& points) {
  double total = 0;
  for (const Point& point : points) total += point.share;
  for (Point& point : points) point.share /= total;
}

Vec2 center_of(const std::vector<Point>& points) {
  Vec2 center;
  for (const Point& point : points) center += point.share * point.at;
  return center;
}

double spread_of(const std::vector<Point>& points) {
  const Vec2 center = center_of(points);
  double spread = 0;
  for (const Point& point : points) spread += point.share * square(distance(point.at, center));
  return spread;
}

/// Leans the shares, by the least that will do, so that their centre moves towards (0, 0).
void tilt(std::vector<Point>& points, double size) {
  constexpr double least_kept = 0.4;
  const Vec2 center = center_of(points);
  const double stiffening = square(0.02 * size);  // for shapes that lie in a row
  double xx = stiffening;
  double yy = stiffening;
  double xy = 0;
  for (const Point& point : points) {
    const Vec2 arm = point.at - center;
    xx += point.share * arm.x * arm.x;
    yy += point.share * arm.y * arm.y;
    xy += point.share * arm.x * arm.y;
  }
  const Vec2 slope =
      Vec2{xy * center.y - yy * center.x, xy * center.x - xx * center.y} / (xx * yy - xy * xy);
  double steepest = 0;
  for (const Point& point : points) {
    if (point.solid) steepest = std::max(steepest, -dot(slope, point.at - center));
  }
  const double reach = std::min(1.0, (1 - least_kept) / (steepest + 1e-12));
  for (Point& point : points) {
    if (point.solid) point.share *= 1 + reach * dot(slope, point.at - center);
  }
  normalise(points);
}

/// With `gathered` of the mass set aside for the first, and the rest between by area and equally.
std::vector<Point> deal(const std::vector<Collider>& colliders, double evenness, double gathered) {
  const bool all_sensors = colliders[0].surface.sensor;
  std::vector<Point> points;
  double total_area = 1e-12;
  double solids = 0;
  for (const Collider& collider : colliders) {
    const bool solid = all_sensors || !collider.surface.sensor;
    points.push_back(
        {origin_for(collider.shape), solid ? area_of(collider.shape) + 1e-9 : 0, solid});
    total_area += points.back().share;
    solids += solid ? 1 : 0;
  }
  for (Point& point : points) {
    const double share = std::lerp(point.share / total_area, 1 / solids, evenness);
    point.share = point.solid ? (1 - gathered) * share : sensor_share;
  }
  points[0].share += gathered;
  normalise(points);
  return points;
}

/// Evenness gives way where it would spread the mass wider than the body's inertia allows.
std::vector<Point> deal(const std::vector<Collider>& colliders, const SharingOptions& options,
                        double allowed_spread) {
  if (options.sharing == Sharing::gathered) return deal(colliders, 0, gathered_share);
  std::vector<Point> points;
  const double most_even = options.sharing == Sharing::by_area ? 0 : usual_evenness;
  for (const double evenness : {most_even, most_even / 2, 0.0}) {
    points = deal(colliders, evenness, 0);
    if (std::ranges::count_if(points, &Point::solid) > 1) tilt(points, options.size);
    if (spread_of(points) <= allowed_spread) break;
  }
  return points;
}

}  // namespace

Vec2 origin_for(const Shape& shape) { return vertex_mean(Core(shape).points()); }

bool move_origin_towards(Shape& shape, Vec2 goal, double tolerance) {
  auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr || distance(origin_for(shape), goal) <= 2 * tolerance) return false;
  const std::size_t before = polygon->vertices.size();
  polygon->vertices = with_mean_near(polygon->vertices, goal, tolerance);
  return polygon->vertices.size() != before;
}

MassShares share_mass(std::vector<Collider>& colliders, const SharingOptions& options) {
  const double allowed_spread =
      options.gyration > 0 ? most_spread * options.gyration : std::numeric_limits<double>::max();
  std::vector<Point> points = deal(colliders, options, allowed_spread);
  MassShares shares;
  const double tolerance = unnoticed_offset * options.size;
  if (options.turns) {
    Point& main = points[0];
    shares.rounded = move_origin_towards(
        colliders[0].shape, main.at - center_of(points) / main.share, tolerance / 2 / main.share);
    main.at = origin_for(colliders[0].shape);
  }

  // A ballast draws the centre into place, and gathers mass that is spread too widely.
  const Vec2 center = center_of(points);
  const bool off_center = options.turns && length(center) > 4 * tolerance;
  const bool too_spread = spread_of(points) > allowed_spread / most_spread;
  if (too_spread || (options.sharing == Sharing::ballasted && off_center)) {
    constexpr std::array<double, 5> ballasts{0.3, 0.5, 0.7, 0.85, 0.95};
    const std::vector<Point> alone = points;
    for (const double ballast : ballasts) {
      points = alone;
      for (Point& point : points) point.share *= 1 - ballast;
      shares.of_ballast = ballast;
      shares.ballast_at = (ballast - 1) / ballast * center;
      points.push_back({shares.ballast_at, ballast, false});
      if (spread_of(points) <= allowed_spread) break;
    }
  }
  shares.center = center_of(points);
  shares.own_gyration = std::max(options.gyration - spread_of(points), 0.1 * options.gyration);
  for (std::size_t i = 0; i < colliders.size(); ++i) shares.of_collider.push_back(points[i].share);
  return shares;
}

}  // namespace fx2dio::to_fx2d
