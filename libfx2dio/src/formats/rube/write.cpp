#include <algorithm>

#include "formats/rube/conventions.hpp"
#include "formats/rube/rube.hpp"
#include "formats/rube/writer.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::rube {
namespace {

void write_ghost(Writer& out, std::string_view flag, std::string_view key,
                 const std::optional<Vec2>& point) {
  if (point) out.flag(flag, true).vector(key, *point);
}

void write_shape(Writer& out, const Shape& shape) {
  out.check(shape);
  std::visit(Overloaded{[&](const Circle& circle) {
                          out.begin("circle", Writer::Layout::one_line);
                          out.vector("center", circle.center).number("radius", circle.radius);
                        },
                        [&](const Edge& edge) {
                          out.begin("edge").vector("vertex1", edge.a).vector("vertex2", edge.b);
                          write_ghost(out, "hasVertex0", "vertex0", edge.ghosts.before);
                          write_ghost(out, "hasVertex3", "vertex3", edge.ghosts.after);
                        },
                        [&](const Chain& chain) {
                          out.begin("chain").vectors("vertices", chain.points);
                          write_ghost(out, "hasPrevVertex", "prevVertex", chain.ghosts.before);
                          write_ghost(out, "hasNextVertex", "nextVertex", chain.ghosts.after);
                        },
                        [&](const Polygon& polygon) {
                          if (polygon.radius != 0) out.refuse("a rounded polygon");
                          out.begin("polygon").vectors("vertices", polygon.vertices);
                        },
                        [&](const Capsule&) { out.begin("capsule").refuse("a capsule"); }},
             shape);
  out.end();
}

void write_fixture(Writer& out, const Collider& collider) {
  // Loaders disagree on what an absent friction means.
  out.number("density", collider.density).number("friction", collider.surface.dynamic_friction);
  out.number_unless("restitution", collider.surface.restitution, 0);
  out.flag_unless("sensor", collider.surface.sensor, false);
  out.integer_unless("filter-categoryBits", collider.filter.category, Filter{}.category);
  out.integer_unless("filter-maskBits", collider.filter.mask, Filter{}.mask);
  out.integer_unless("filter-groupIndex", collider.filter.group, Filter{}.group);
  write_shape(out, collider.shape);
}

double inertia_about_origin(const Body& body) {
  const double offset = offset_inertia(body.mass);
  if (body.fixed_rotation) return body.mass.inertia + offset;
  if (body.mass.inertia == 0) return 0;
  // Box2D takes the offset away again in float32, and asserts that something is left.
  constexpr double float32_margin = 1e-6;
  return std::max(body.mass.inertia, float32_margin * offset) + offset;
}

void write_body(Writer& out, const Body& body) {
  out.integer("type", std::ranges::find(body_types, body.type) - body_types.begin());
  out.vector("position", body.pose.position).number("angle", body.pose.angle);
  out.vector("linearVelocity", body.velocity).number("angularVelocity", body.angular_velocity);
  out.number_unless("linearDamping", body.linear_damping, 0);
  out.number_unless("angularDamping", body.angular_damping, 0);
  out.number_unless("gravityScale", body.gravity_scale, 1);
  out.flag("awake", body.awake);
  out.flag_unless("allowSleep", body.allow_sleep, true).flag_unless("active", body.active, true);
  out.flag_unless("fixedRotation", body.fixed_rotation, false);
  out.flag_unless("bullet", body.bullet, false);
  if (body.type == BodyType::dynamic || body.mass != MassProperties{}) {
    out.number("massData-mass", body.mass.mass).vector("massData-center", body.mass.center);
    out.number("massData-I", inertia_about_origin(body));
  }
  out.objects("fixture", body.colliders, [&](const Collider& each) { write_fixture(out, each); });
}

void write_image(Writer& out, const Image& image) {
  out.text("file", image.file).integer("body", image.body);
  out.vector("center", image.pose.position).number_unless("angle", image.pose.angle, 0);
  out.number("scale", image.height).number("aspectScale", image.aspect_scale);
  out.number("opacity", image.opacity).number_unless("renderOrder", image.render_order, 0);
  out.flag_unless("flip", image.flip, false).integer("filter", image.smooth ? 1 : 0);
  if (image.tint != Color{}) out.color("colorTint", image.tint);
  if (image.corners.empty()) return;
  out.vectors("corners", image.corners);
  for (const MeshArray& array : plain_mesh(image.corners)) {
    if (!has_extra(image, array.key)) out.numbers(array.key, array.values);
  }
}

void write_world(Writer& out, const Scene& scene) {
  const Rules& rules = scene.rules;
  out.vector("gravity", scene.gravity).flag("allowSleep", rules.allow_sleep);
  out.flag("autoClearForces", rules.auto_clear_forces);
  out.integer("positionIterations", rules.position_iterations);
  out.integer("velocityIterations", rules.velocity_iterations);
  out.number("stepsPerSecond", rules.steps_per_second).flag("warmStarting", rules.warm_starting);
  out.flag("continuousPhysics", rules.continuous).flag("subStepping", rules.stop_at_first_impact);
  if (!scene.bit_names.empty()) {
    out.begin("collisionbitplanes").texts("names", scene.bit_names).end();
  }
  out.objects("body", scene.bodies, [&](const Body& body) { write_body(out, body); });
  write_joints(out, scene);
  out.objects("image", scene.images, [&](const Image& image) { write_image(out, image); });
}

}  // namespace

std::vector<OutputFile> write(const Scene& scene, WriteContext& context) {
  Writer out(context.reporter);
  out.object(scene, [&] { write_world(out, scene); });
  std::vector<OutputFile> files;
  files.push_back({context.options.output, out.take()});
  return files;
}

}  // namespace fx2dio::rube
