#include "formats/fx2d/conventions.hpp"
#include "formats/fx2d/fx2d.hpp"
#include "formats/fx2d/inertia.hpp"
#include "formats/fx2d/writer.hpp"
#include "geometry/polygons.hpp"

namespace fx2dio::fx2d {
namespace {

/// Whether the visual gives the body's inertia. A file then leaves it to the engine, whose float32
/// sums end in other bits than ours. Portable and annotated entities rely on no default.
bool is_implied(double inertia, const Body& body, const Reading& reading) {
  if (reading.format == Format::fx2d || !body.annotation.empty()) return false;
  if (body.visuals.empty() || inertia == 0) return false;
  const Shape& shape = body.visuals.front().shape;
  const auto* polygon = std::get_if<Polygon>(&shape);
  const Vec2 origin = polygon != nullptr ? vertex_mean(polygon->vertices) : Vec2{};
  constexpr double double_noise = 1e-12;
  return std::abs(computed_inertia(shape, origin, body.mass.mass) / inertia - 1) < double_noise;
}

void write_physics(Writer& out, const Body& body) {
  // A body that nothing moves has no mass, or else has forces and gravity switched off.
  const bool dynamic = body.type == BodyType::dynamic;
  const MassProperties mass = dynamic || body.ignores_forces ? body.mass : MassProperties{};
  const Surface surface = body.colliders.empty() ? body.bare_surface.value_or(default_surface)
                                                 : body.colliders.front().surface;
  out.begin("physics");
  out.number("mass", mass.mass);
  const double inertia = body.fixed_rotation ? 0 : mass.inertia;
  if ((dynamic || mass != MassProperties{}) && !is_implied(inertia, body, out.reading())) {
    out.number("inertia", inertia);
  }
  out.number_unless("gravity_scale", dynamic || mass.mass == 0 ? body.gravity_scale : 0, 1);
  out.number_unless("vel_damping", body.linear_damping, 0);
  out.number_unless("elasticity", surface.restitution, default_surface.restitution);
  out.number_unless("static_friction", surface.static_friction, default_surface.static_friction);
  out.number_unless("dynamic_friction", surface.dynamic_friction, default_surface.dynamic_friction);
  if (body.ignores_forces) out.flag("external_forces_enabled", false);
  if (body.bullet) out.flag("ccd", true);
  if (surface.sensor) out.flag("sensor", true);
  out.end();
}

void write_entity(Writer& out, const Body& body) {
  out.begin_object(body);
  if (body.colliders.size() > 1 || body.visuals.size() > 1) out.refuse("a body of several shapes");
  out.pose("pose", body.pose);
  const Pose velocity{body.velocity, body.angular_velocity};
  if (body.type != BodyType::fixed && velocity != Pose{}) out.pose("init_velocity", velocity);
  write_physics(out, body);
  for (const Visual& visual : body.visuals) {
    out.begin("visual");
    write_shape(out, body, visual);
    if (visual.fill) out.paint("texture", *visual.fill);
    if (visual.border_color) out.paint("border_color", *visual.border_color);
    if (visual.border_thickness) out.number("border_thickness", *visual.border_thickness);
    out.end();
  }
  for (const Collider& collider : body.colliders) {
    out.begin("collision");
    write_shape(out, body, collider);
    out.end();
  }
  out.annotation(body);
  out.end();
}

void write_settings(Writer& out, const Scene& scene) {
  out.begin("scene");
  if (!scene.walls) out.refuse("a scene without walls");
  out.point("size", scene.walls.value_or(Vec2{}));
  out.point("gravity", scene.gravity);
  if (scene.background) out.paint("background", *scene.background);
  if (scene.mouse_drag && out.reading().has_release_keys) out.flag("mouse_drag", *scene.mouse_drag);
  out.end();
}

/// A blank line sets off the block, and each item in it from the one before.
template <class Item, class Write>
void write_block(Writer& out, std::string_view key, const std::vector<Item>& items,
                 const Write& write_item) {
  if (items.empty()) return;
  out.line("");
  out.begin(key);
  for (const Item& item : items) {
    if (&item != items.data()) out.line("");
    write_item(item);
  }
  out.end();
}

}  // namespace

std::vector<OutputFile> write(const Scene& scene, WriteContext& context) {
  Writer out(*reading_for(context.options.to), context.reporter);
  out.line(fmt::format("# fx2d: reading={}", out.reading().name));
  write_settings(out, scene);
  if (scene.bodies.empty()) out.line("\nentities: {}");
  write_block(out, "entities", scene.bodies, [&](const Body& body) { write_entity(out, body); });
  write_block(out, "joints", scene.joints,
              [&](const Joint& joint) { write_joint(out, scene, joint); });
  if (!scene.annotation.empty()) out.line("\n# What fx2d-convert needs to convert this file back.");
  out.annotation(scene);
  std::vector<OutputFile> files;
  files.push_back({context.options.output, out.take()});
  return files;
}

}  // namespace fx2dio::fx2d
