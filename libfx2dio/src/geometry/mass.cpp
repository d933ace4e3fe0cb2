#include "geometry/mass.hpp"

#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio {
namespace {

MassProperties triangle(Vec2 a, Vec2 b, Vec2 c) {
  const double area = cross(b - a, c - a) / 2;
  const double sides = dot(b - a, b - a) + dot(c - b, c - b) + dot(a - c, a - c);
  return {area, (a + b + c) / 3, area * sides / 36};
}

/// The band of the rounding that lies to the right of a side.
MassProperties band(Vec2 from, Vec2 to, double radius) {
  const double side = distance(from, to);
  const Vec2 outward = -perpendicular(normalized(to - from));
  return {side * radius, midpoint(from, to) + radius / 2 * outward,
          side * radius * (square(side) + square(radius)) / 12};
}

/// The sector of the rounding at a corner where the outline turns from `in` to `out`.
MassProperties sector(Vec2 corner, Vec2 in, Vec2 out, double radius) {
  const double turn = std::atan2(std::abs(cross(in, out)), dot(in, out));
  if (turn == 0) return {};
  const double area = turn / 2 * square(radius);
  const double arm = 4 * radius * std::sin(turn / 2) / (3 * turn);
  return {area, corner + arm * normalized(in - out), area * (square(radius) / 2 - square(arm))};
}

}  // namespace

MassProperties combined(const MassProperties& a, const MassProperties& b) {
  const double mass = a.mass + b.mass;
  if (mass == 0) return a;
  const Vec2 apart = b.center - a.center;
  return {mass, a.mass == 0 ? b.center : a.center + b.mass / mass * apart,
          a.inertia + b.inertia + a.mass * b.mass / mass * dot(apart, apart)};
}

MassProperties mass_of(const Shape& shape, double density) {
  const Core core(shape);
  const auto points = core.points();
  const double radius = core.radius();
  MassProperties whole{.center = vertex_mean(points)};
  if (is_line(shape)) return whole;

  if (!core.filled() && points.front() == points.back()) {
    whole.mass = pi * square(radius);
    whole.inertia = whole.mass * square(radius) / 2;
  } else {
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 from = points[i];
      const Vec2 to = points[(i + 1) % count];
      whole = combined(whole, triangle(points[0], from, to));
      if (radius == 0) continue;
      whole = combined(whole, band(from, to, radius));
      whole = combined(whole, sector(to, normalized(to - from),
                                     normalized(points[(i + 2) % count] - to), radius));
    }
  }
  return {density * whole.mass, whole.center, density * whole.inertia};
}

MassProperties mass_of_colliders(const Body& body) {
  MassProperties whole;
  for (const Collider& collider : body.colliders) {
    whole = combined(whole, mass_of(collider.shape, collider.density));
  }
  return whole;
}

}  // namespace fx2dio
