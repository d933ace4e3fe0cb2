#include "formats/fx2d/inertia.hpp"

#include <algorithm>

#include "geometry/mass.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::fx2d {
namespace {

/// The two caps count as one disc that lies half the length from the middle.
double capsule_share(const Capsule& capsule) {
  const double span = distance(capsule.a, capsule.b);
  const double shaft = 2 * capsule.radius * span;
  const double caps = pi * square(capsule.radius);
  return (shaft * (square(span) + square(2 * capsule.radius)) / 12 +
          caps * (square(capsule.radius) / 2 + square(span / 2))) /
         (shaft + caps);
}

/// The rounding counts as a ring that lies beyond the farthest vertex.
double polygon_share(const Polygon& polygon, Vec2 origin) {
  const MassProperties core = mass_of(Polygon{polygon.vertices});
  const double core_inertia = core.inertia + core.mass * square(distance(core.center, origin));
  if (polygon.radius == 0) return core_inertia / core.mass;
  double reach = 0;
  for (const Vec2 vertex : polygon.vertices) reach = std::max(reach, distance(vertex, origin));
  const double area = area_of(polygon);
  const double ring = square(reach + polygon.radius) - square(polygon.radius) / 2;
  return (core_inertia + (area - core.mass) * ring) / area;
}

}  // namespace

double computed_inertia(const Shape& shape, Vec2 origin, double mass) {
  return mass *
         std::visit(
             Overloaded{[](const Circle& circle) { return square(circle.radius) / 2; },
                        [](const Capsule& capsule) { return capsule_share(capsule); },
                        [&](const Polygon& polygon) { return polygon_share(polygon, origin); },
                        [](const auto&) { return 0.0; }},
             shape);
}

}  // namespace fx2dio::fx2d
