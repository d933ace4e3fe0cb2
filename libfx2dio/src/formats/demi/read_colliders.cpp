#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/components.hpp"
#include "formats/demi/slots.hpp"
#include "formats/outline.hpp"
#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "scene/limits.hpp"

namespace fx2dio::demi {
namespace {

constexpr double least_radius = 0.001;  // m

using MaybeShape = std::optional<Shape>;

Vec2 read_offset(Component& fields, const Transform& transform) {
  return transform.scaled(fields.values().pair(fields["offset"]));
}

MaybeShape read_box(Component& fields, const Transform& transform) {
  const Vec2 size = transform.sized(fields.values().pair(fields["size"], {1, 1}));
  const Vec2 offset = read_offset(fields, transform);
  if (size.x > 0 && size.y > 0) return polygon_of({{offset}, size});
  return reject_shape(fields.node(), "needs a size above 0 each way", fields.values().reporter());
}

MaybeShape read_circle(Component& fields, const Transform& transform) {
  const double radius = fields.number("radius", 0.5, {least_radius, unlimited});
  const Vec2 radii = transform.sized({radius, radius});
  const Circle circle{read_offset(fields, transform), std::max(radii.x, radii.y)};
  if (circle.radius > 0) return circle;
  return reject_shape(fields.node(), "is scaled to nothing", fields.values().reporter());
}

MaybeShape read_capsule(Component& fields, const Transform& transform) {
  const Vec2 written = fields.values().pair(fields["size"], {1, 2});
  const Vec2 size = transform.sized(
      {std::max(written.x, 2 * least_radius), std::max(written.y, 2 * least_radius)});
  const double radius = std::max(std::min(size.x, size.y) / 2, least_radius);
  const double reach = std::max(std::max(size.x, size.y) / 2 - radius, 0.0);
  const Vec2 half = size.y >= size.x ? Vec2{0, reach} : Vec2{reach, 0};
  const Vec2 center = read_offset(fields, transform);
  return Capsule{center - half, center + half, radius};
}

/// None when there are under `least`, for which the engine makes no fixture.
std::vector<Vec2> read_points(Component& fields, const Transform& transform, std::size_t least) {
  const ValueReader& values = fields.values();
  const Node list = values.sequence(fields.required("points"));
  const std::size_t errors = values.reporter().error_count();
  if (!list || !values.within_limit(list, limits::vertices_per_shape, "points")) return {};
  if (list.size() < least) {
    values.reporter().report<codes::demi_no_effect>(list.location(), "this collider",
                                                    fmt::format("it has under {} points", least));
    return {};
  }
  std::vector<Vec2> points;
  points.reserve(list.size());
  for (const Node point : list) points.push_back(transform.scaled(values.pair(point)));
  if (values.reporter().error_count() > errors) points.clear();
  return points;
}

MaybeShape read_polygon(Component& fields, const Transform& transform) {
  Reporter& reporter = fields.values().reporter();
  const Vec2 offset = read_offset(fields, transform);
  std::vector<Vec2> points = read_points(fields, transform, 3);
  if (points.empty()) return {};
  const Location where = fields.node().key_location();
  if (points.size() > most_polygon_points) {
    reporter.report<codes::demi_no_effect>(where, "a ninth or later point", "a polygon has 8");
    points.resize(most_polygon_points);
  }
  for (Vec2& point : points) point += offset;
  Polygon hull{convex_hull(points)};
  if (hull.vertices.size() < 3) return reject_shape(fields.node(), "has no area", reporter);
  if (!fills_its_hull(points)) {
    reporter.report<codes::demi_no_effect>(where, "the dent in this polygon",
                                           "the engine takes the convex hull");
  }
  return hull;
}

MaybeShape read_edge(Component& fields, const Transform& transform) {
  Reporter& reporter = fields.values().reporter();
  const bool wants_loop = fields.values().boolean(fields["loop"]);
  Chain chain{read_points(fields, transform, 2), Facing::right};
  std::vector<Vec2>& points = chain.points;
  if (points.empty()) return {};
  remove_repeated_points(points, wants_loop, fields.node(), reporter);
  if (points.size() < 2) return reject_shape(fields.node(), "has no length", reporter);

  if (wants_loop && points.size() >= 3) {
    points.push_back(points.front());
  } else if (std::equal(points.begin(), points.end(), points.rbegin())) {
    // There and back again is solid on both sides.
    points.resize(points.size() / 2 + 1);
    chain.facing = Facing::both;
  }
  if (chain.is_loop() && (wants_loop || chain.facing == Facing::both)) {
    chain.ghosts = {points[points.size() - 2], points[1]};
  }
  return chain;
}

std::uint16_t read_bits(Component& fields, std::string_view key, int fallback) {
  const Node node = fields[key];
  const int bits = fields.values().integer(node, fallback);
  return static_cast<std::uint16_t>(
      fields.values().adjusted(node, bits, std::clamp(bits, 0, 0xFFFF)));
}

void read_material(Component& fields, Slot slot, double bounciness, Collider& collider) {
  const ValueReader& values = fields.values();
  const double friction = fields.number("friction", default_surface.static_friction, not_negative);
  const double restitution = fields.number("restitution", 0, {0, 1});
  const bool borrows = restitution == 0 && (slot == box_slot || slot == circle_slot);
  collider.surface = {friction, friction, borrows ? bounciness : restitution,
                      values.boolean(fields["is_trigger"])};
  collider.density = fields.number("density", slot == edge_slot ? 0 : 1, not_negative);
  collider.filter = {read_bits(fields, "category_bits", 1), read_bits(fields, "mask_bits", 0xFFFF)};
  const Node layer = fields["layer"];
  collider.layer = values.text(layer);
  collider.location = layer ? layer.location() : fields.node().key_location();
  values.boolean(fields["debug_visible"]);
}

}  // namespace

void read_colliders(const Overlay& components, const Transform& transform, double bounciness,
                    Body& body, const ValueReader& values) {
  constexpr std::array readers{read_box, read_circle, read_capsule, read_polygon, read_edge};
  for (std::size_t slot = 0; slot < readers.size(); ++slot) {
    Component fields(components, collider_types[slot], values);
    if (!fields) continue;
    MaybeShape shape = readers[slot](fields, transform);
    Collider collider;
    read_material(fields, static_cast<Slot>(slot), bounciness, collider);
    fields.finish();
    if (!shape) continue;

    body.mass = combined(body.mass, engine_mass(*shape, collider.density));
    if (const auto* round = std::get_if<Capsule>(&*shape); round && round->a == round->b) {
      shape = Circle{round->a, round->radius};
      collider.density *= 2;
    }
    collider.shape = std::move(*shape);
    body.colliders.push_back(std::move(collider));
  }
}

}  // namespace fx2dio::demi
