#include <algorithm>

#include "formats/fx2d/conventions.hpp"
#include "formats/fx2d/inertia.hpp"
#include "formats/fx2d/reader.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "scene/motion.hpp"

namespace fx2dio::fx2d {
namespace {

Surface read_surface(Fields& physics, const Reader& reader) {
  constexpr double max_friction = 10;
  const auto clamped = [&](std::string_view key, double fallback, double most) {
    const Node node = physics[key];
    const double value = reader.number(node, fallback);
    return reader.adjusted(node, value, std::clamp(value, 0.0, most));
  };
  return {clamped("static_friction", default_surface.static_friction, max_friction),
          clamped("dynamic_friction", default_surface.dynamic_friction, max_friction),
          clamped("elasticity", default_surface.restitution, 1), reader.boolean(physics["sensor"])};
}

/// Until a visual gives a better one, an unstated inertia only says whether the body can turn.
void read_dynamics(Fields& physics, Body& body, Reader& reader) {
  const Node mass = physics["mass"];
  body.mass.mass = reader.non_negative(mass, 1);
  if (body.mass.mass > max_mass) reader.out_of_range(mass, "at most 100000");
  body.mass.inertia = reader.non_negative(physics["inertia"], body.mass.mass);
  body.gravity_scale = reader.number(physics["gravity_scale"], 1);
  body.ignores_forces = !reader.boolean(physics["external_forces_enabled"], true);
  body.bullet = reader.boolean(physics["ccd"]);

  const Node damping = physics["vel_damping"];
  body.linear_damping = body.angular_damping = reader.number(damping);
  if (body.linear_damping != 0) {
    reader.note_difference(Reader::Stake::behaviour, damping.key_location(),
                           "\"vel_damping\" slows the body", "does nothing");
  }
}

BodyType type_of(const Body& body) {
  const bool yields = !body.ignores_forces && (body.mass.mass > 0 || body.mass.inertia > 0);
  if (yields || (body.mass.mass > 0 && body.gravity_scale != 0)) return BodyType::dynamic;
  const bool moves = has_velocity(body);
  return moves ? BodyType::kinematic : BodyType::fixed;
}

void read_visual(Node node, Body& body, Reader& reader) {
  Fields block(node, reader);
  if (!block) return;
  std::optional<PlacedShape> placed = read_shape(block, body, reader);
  Visual visual{.fill = reader.paint(block["texture"]), .location = node.key_location()};
  if (const Node color = block["border_color"]) visual.border_color = reader.color(color);
  if (const Node width = block["border_thickness"]) visual.border_thickness = reader.number(width);
  block.finish();
  if (!placed) return;
  visual.shape = std::move(placed->shape);
  visual.placement = placed->placement;
  body.visuals.push_back(std::move(visual));
}

void read_collision(Node node, const Surface& surface, Body& body, Reader& reader) {
  Fields block(node, reader);
  std::optional<PlacedShape> placed = block ? read_shape(block, body, reader) : std::nullopt;
  block.finish();
  if (!placed) {
    body.bare_surface = surface;
    return;
  }
  Collider& collider = body.colliders.emplace_back();
  collider.location = node.key_location();
  collider.shape = std::move(placed->shape);
  collider.placement = placed->placement;
  collider.surface = surface;
  if (body.type == BodyType::dynamic && !is_line(collider.shape)) {
    collider.density = body.mass.mass / area_of(collider.shape);
  }
}

}  // namespace

void read_entity(Node node, Body& body, Reader& reader) {
  Fields entity(node, reader);
  body.pose = reader.pose(entity["pose"]);
  const Pose velocity = reader.pose(entity["init_velocity"], Reader::Angle::unavoidable);
  body.velocity = velocity.position;
  body.angular_velocity = velocity.angle;

  const Node physics_key = entity["physics"];
  Fields physics = reader.block(physics_key);
  read_dynamics(physics, body, reader);
  const Surface surface = read_surface(physics, reader);
  physics.finish();
  body.type = type_of(body);

  read_visual(entity["visual"], body, reader);
  // An entity with no physics block at all keeps a mass and an inertia of 1.
  if (physics_key && !physics_key["inertia"]) {
    body.mass.inertia = 0;
    for (const Visual& visual : body.visuals) {
      body.mass.inertia =
          computed_inertia(visual.shape, visual.placement.pose.position, body.mass.mass);
    }
  }
  read_collision(entity["collision"], surface, body, reader);
  body.annotation = reader.annotation(entity);
  entity.finish();
}

}  // namespace fx2dio::fx2d
