#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/rube.hpp"
#include "formats/outline.hpp"
#include "formats/rube/conventions.hpp"
#include "formats/rube/members.hpp"
#include "geometry/polygons.hpp"
#include "text/number.hpp"

namespace fx2dio::rube {
namespace {

std::optional<Vec2> read_ghost(Members& shape, std::string_view flag, std::string_view key) {
  const Vec2 point = shape.vector(key);
  return shape.flag(flag) ? std::optional(point) : std::nullopt;
}

std::optional<Shape> checked_edge(const Edge& edge, const Members& shape) {
  if (edge.a == edge.b) return reject_shape(shape.node(), "has no length", shape.reporter());
  return edge;
}

std::optional<Shape> read_circle(Members& shape) {
  const std::size_t errors = shape.reporter().error_count();
  const Circle circle{shape.vector("center"), shape.number("radius")};
  if (circle.radius > 0) return circle;
  if (shape.reporter().error_count() > errors) return {};
  return reject_shape(shape.node(),
                      fmt::format("has a radius of {}, which must be over 0", circle.radius),
                      shape.reporter());
}

std::optional<Shape> read_edge(Members& shape) {
  return checked_edge(
      {shape.vector("vertex1"),
       shape.vector("vertex2"),
       {read_ghost(shape, "hasVertex0", "vertex0"), read_ghost(shape, "hasVertex3", "vertex3")}},
      shape);
}

std::optional<Shape> read_loop(Members& shape, std::vector<Vec2> points) {
  remove_repeated_points(points, /*closed=*/true, shape.node(), shape.reporter());
  if (points.size() < 3) return reject_shape(shape.node(), "needs 3 points", shape.reporter());
  const Ghosts ghosts{points.back(), points[1]};
  points.push_back(points.front());
  return Chain{.points = std::move(points), .ghosts = ghosts};
}

std::optional<Shape> read_chain(Members& shape, std::vector<Vec2> points) {
  const Ghosts ghosts{read_ghost(shape, "hasPrevVertex", "prevVertex"),
                      read_ghost(shape, "hasNextVertex", "nextVertex")};
  remove_repeated_points(points, /*closed=*/false, shape.node(), shape.reporter());
  if (points.size() < 2) return reject_shape(shape.node(), "needs 2 points", shape.reporter());
  return Chain{.points = std::move(points), .ghosts = ghosts};
}

std::optional<Shape> read_polygon(Members& shape, std::vector<Vec2> points) {
  const Location where = shape.node().key_location();
  if (points.size() == 2) return checked_edge({points[0], points[1]}, shape);
  if (points.size() > max_polygon_vertices) {
    shape.reporter().report<codes::too_many_vertices>(where, points.size(), max_polygon_vertices);
  }
  if (is_strictly_convex(points)) return Polygon{std::move(points)};
  std::vector<Vec2> hull = convex_hull(points);
  if (hull.size() < 3) return reject_shape(shape.node(), "has no area", shape.reporter());
  if (!fills_its_hull(points)) shape.reporter().report<codes::polygon_hull>(where);
  return Polygon{std::move(hull)};
}

std::optional<Shape> read_shape(Members& shape) {
  const std::string_view kind = shape.node().key();
  if (kind == "circle") return read_circle(shape);
  if (kind == "edge") return read_edge(shape);
  const std::size_t errors = shape.reporter().error_count();
  std::vector<Vec2> points = shape.vectors(shape.required("vertices", "this shape"));
  if (shape.reporter().error_count() > errors) return {};
  if (kind == "loop") return read_loop(shape, std::move(points));
  if (kind == "chain") return read_chain(shape, std::move(points));
  return read_polygon(shape, std::move(points));
}

/// Box2D keeps the low 16 bits. The editor offers 32, and "all" is often written as -1.
template <class Bits>
Bits read_bits(Members& fixture, std::string_view key, Bits fallback) {
  constexpr double every_bit = 0xFFFFFFFF;
  const Node node = fixture.get(key);
  const double value = fixture.values().number(node, fallback);
  if (std::abs(value) > every_bit || value != std::trunc(value)) {
    fixture.values().wrong_type(node, "a whole number of up to 32 bits");
    return fallback;
  }
  const auto bits = static_cast<Bits>(static_cast<std::int64_t>(value));
  if (value != every_bit && value != static_cast<std::int16_t>(bits)) {
    fixture.values().adjusted(node, value, bits);
  }
  return bits;
}

void read_fixture(Node node, const ValueReader& values, Body& body) {
  Members fixture(node, values);
  if (!fixture) return;
  Collider collider;
  collider.density = fixture.number("density");
  const double friction = fixture.number("friction");
  collider.surface = {friction, friction, fixture.number("restitution"), fixture.flag("sensor")};
  collider.filter = {read_bits(fixture, "filter-categoryBits", Filter{}.category),
                     read_bits(fixture, "filter-maskBits", Filter{}.mask),
                     read_bits(fixture, "filter-groupIndex", Filter{}.group)};
  const Node geometry = fixture.first_of({"circle", "edge", "loop", "chain", "polygon"});
  fixture.finish_object(collider);
  if (!geometry) {
    values.reporter().report<codes::missing_key>(collider, "a fixture",
                                                 R"(circle", "polygon", "edge" or "chain)");
  }
  Members members(geometry, values);
  std::optional<Shape> shape = members ? read_shape(members) : std::nullopt;
  if (!shape) return;
  members.finish();
  collider.shape = std::move(*shape);
  body.colliders.push_back(std::move(collider));
}

/// The three keys replace whatever the fixtures add up to, even when they are absent.
void read_mass(Members& members, Body& body) {
  const bool dynamic = body.type == BodyType::dynamic;
  MassProperties& mass = body.mass;
  mass.mass = members.number("massData-mass");
  if (dynamic && mass.mass <= 0) mass.mass = 1;
  mass.center = members.vector("massData-center");
  const Node node = members.get("massData-I");
  const double about_origin = members.number(node);
  mass.inertia = std::max(about_origin - offset_inertia(mass), 0.0);
  if (dynamic && !body.fixed_rotation && about_origin > 0 && mass.inertia == 0) {
    members.reporter().report<codes::inertia_too_small>(node.location(), number_text(about_origin),
                                                        number_text(offset_inertia(mass)));
  }
}

BodyType read_type(Members& members) {
  const Node node = members.get("type");
  const auto index = static_cast<std::size_t>(members.values().integer(node));
  if (index < body_types.size()) return body_types[index];
  members.values().out_of_range(node, "0 (static), 1 (kinematic) or 2 (dynamic)");
  return BodyType::fixed;
}

}  // namespace

Body read_body(Node node, const ValueReader& values) {
  Members members(node, values);
  Body body;
  body.type = read_type(members);
  body.pose = {members.vector("position"), members.number("angle")};
  body.velocity = members.vector("linearVelocity");
  body.angular_velocity = members.number("angularVelocity");
  body.linear_damping = members.number("linearDamping");
  body.angular_damping = members.number("angularDamping");
  body.gravity_scale = members.number("gravityScale", 1);
  body.allow_sleep = members.flag("allowSleep", true);
  body.active = members.flag("active", true);
  body.awake = members.flag("awake");
  body.fixed_rotation = members.flag("fixedRotation");
  body.bullet = members.flag("bullet");
  read_mass(members, body);
  body.colliders.reserve(node["fixture"].size());
  members.for_each("fixture", [&](Node fixture) { read_fixture(fixture, values, body); });
  members.finish_object(body);
  return body;
}

}  // namespace fx2dio::rube
