#include <algorithm>

#include "formats/demi/demi.hpp"
#include "formats/demi/slots.hpp"
#include "formats/write_guard.hpp"
#include "geometry/shapes.hpp"
#include "layers/matrix.hpp"
#include "layers/write.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::demi {
namespace {

constexpr auto one_line = JsonWriter::Layout::one_line;
constexpr std::string_view scene_id = "scene://converted";
/// Not "main", which a project that is being replaced may well have.
constexpr std::string_view scene_path = "scenes/converted.scene.json";

template <class Value>
void write_unless(JsonWriter& json, std::string_view key, const Value& value,
                  const std::type_identity_t<Value>& usual) {
  if (value != usual) json.member(key, value);
}

template <class Value>
const Value* property_of(const Body& body, std::string_view name) {
  const auto found = std::ranges::find(body.properties, name, &Property::name);
  return found == body.properties.end() ? nullptr : std::get_if<Value>(&found->value);
}

void write_motion(JsonWriter& json, const Body& body) {
  json.key("Rigidbody2D").begin_object(one_line);
  json.member("body_type", body_types[static_cast<int>(body.type)]);
  // A static body with a velocity stays where it is, and drags what touches it like a belt.
  write_unless(json, "velocity", body.velocity, {});
  write_unless(json, "angular_velocity", body.angular_velocity, 0);
  if (body.type != BodyType::fixed) {
    write_unless(json, "gravity_scale", body.gravity_scale, 1);
    write_unless(json, "linear_damping", body.linear_damping, 0);
    write_unless(json, "angular_damping", body.angular_damping, 0);
    json.member("lock_rotation", body.fixed_rotation);
    write_unless(json, "continuous", body.bullet, false);
    write_unless(json, "allow_sleep", body.allow_sleep, true);
    write_unless(json, "awake", body.awake, true);
  }
  write_unless(json, "body_enabled", body.active, true);
  json.end();
}

void write_shape(JsonWriter& json, const Shape& shape, Slot slot) {
  const Core core(shape);
  if (slot == polygon_slot || slot == edge_slot) {
    json.key("points").begin_array();
    for (const Vec2 point : core.points()) json.value(point);
    // The engine's chains are solid on one side, so a line goes there and back again.
    for (std::size_t i = core.points().size() - 1; slot == edge_slot && i > 0; --i) {
      json.value(core.points()[i - 1]);
    }
    json.end();
    return;
  }
  const Bounds box = bounds_of(shape);
  if (slot == circle_slot) {
    json.member("radius", core.radius());
  } else {
    json.member("size", box.size());
  }
  write_unless(json, "offset", box.center(), {});
}

/// `layers` are those that the project file will declare.
void write_colliders(JsonWriter& json, const Body& body, const LayerFilters& layers) {
  Slots taken;
  for (const Collider& collider : body.colliders) {
    const Slot slot = slot_for(collider.shape, taken).value_or(edge_slot);
    taken.set(slot);
    json.key(collider_types[slot]).begin_object(one_line);
    write_shape(json, collider.shape, slot);
    if (!collider.layer.empty()) json.member("layer", collider.layer);
    if (!layers.contains(collider.layer)) {
      write_unless(json, "category_bits", collider.filter.category, 1);
      write_unless(json, "mask_bits", collider.filter.mask, 0xFFFF);
    }
    write_unless(json, "is_trigger", collider.surface.sensor, false);
    json.member("friction", collider.surface.dynamic_friction);
    write_unless(json, "restitution", collider.surface.restitution, 0);
    // A circle in the capsule's slot becomes two discs in one place.
    if (body.type == BodyType::dynamic && slot != edge_slot) {
      json.member("density", collider.density / (slot == capsule_slot ? 2 : 1));
    }
    write_unless(json, "debug_visible", collider.filter.category != 0, true);
    json.end();
  }
}

/// A body with a colour is drawn as its first collider, where a sprite can have that shape.
void write_sprite(JsonWriter& json, const Body& body) {
  const auto* color = property_of<Color>(body, "color");
  if (color == nullptr || body.colliders.empty()) return;
  const Shape& shape = body.colliders.front().shape;
  const auto slot = slot_for(shape, {});
  const Bounds box = bounds_of(shape);
  const bool drawable = slot == box_slot || std::holds_alternative<Circle>(shape);
  if (!drawable || length(box.center()) > 1e-6) return;
  json.key("Sprite").begin_object(one_line);
  json.member("shape", slot == box_slot ? "rectangle" : "circle").member("size", box.size());
  json.key("color").list(std::array{color->red / 255.0, color->green / 255.0, color->blue / 255.0,
                                    color->alpha / 255.0});
  json.end();
}

void write_drive(JsonWriter& json, const Limit& limit, const Motor& motor,
                 std::string_view effort_key) {
  if (limit.enabled) json.member("enable_limit", true);
  write_unless(json, "lower_limit", limit.lower, 0);
  write_unless(json, "upper_limit", limit.upper, 0);
  if (motor.enabled) json.member("enable_motor", true);
  write_unless(json, "motor_speed", motor.speed, 0);
  write_unless(json, effort_key, motor.max_effort, 0);
}

void write_joint(JsonWriter& json, const Joint& joint, const Scene& scene) {
  const bool rod = std::holds_alternative<Distance>(joint.kind);
  json.key(rod ? "DistanceJoint2D" : "Joint2D").begin_object(one_line);
  if (!rod) json.member("type", name_of(joint.kind));
  json.member("other_entity", scene.bodies[joint.body_b].name);
  Vec2 anchor = joint.anchor_a;
  Vec2 other_anchor = joint.anchor_b;
  std::visit(Overloaded{[&](const Distance& kind) {
                          json.member("length", kind.length);
                          anchor = rotated(anchor, scene.bodies[joint.body_a].pose.angle);
                          other_anchor =
                              rotated(other_anchor, scene.bodies[joint.body_b].pose.angle);
                        },
                        [&](const Revolute& kind) {
                          write_drive(json, kind.limit, kind.motor, "max_motor_torque");
                        },
                        [&](const Prismatic& kind) {
                          json.member("axis", kind.axis);
                          write_drive(json, kind.limit, kind.motor, "max_motor_force");
                        },
                        [&](const Rope& kind) { json.member("max_length", kind.max_length); },
                        [&](const MotorJoint& kind) {
                          anchor = {};
                          other_anchor = kind.linear_offset;
                          json.member("upper_limit", kind.angular_offset)
                              .member("max_motor_force", kind.max_force)
                              .member("max_motor_torque", kind.max_torque)
                              .member("correction_factor", kind.correction_factor);
                        },
                        [](const auto&) {}},
             joint.kind);
  write_unless(json, "anchor", anchor, {});
  write_unless(json, "other_anchor", other_anchor, {});
  write_unless(json, "collide_connected", joint.collide_connected, false);
  json.end();
}

/// Leaves the entity and its components open.
void begin_entity(JsonWriter& json, const Body& body) {
  const auto* name = property_of<std::string>(body, "name");
  const bool plain_name = name != nullptr && *name != "id" && name->find("://") == name->npos;
  json.begin_object().member("id", body.name).member("name", plain_name ? *name : body.name);
  if (const auto* tags = property_of<std::string>(body, "tags")) {
    json.key("tags").begin_array(one_line);
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
      end = tags->find(',', start);
      json.value(tags->substr(start, end - start));
    }
    json.end();
  }
  json.key("components").begin_object();
  json.key("Transform2D").begin_object(one_line).member("position", body.pose.position);
  write_unless(json, "rotation", body.pose.angle, 0);
  json.end();
}

void write_camera(JsonWriter& json, const Scene& scene) {
  constexpr double aspect = 16.0 / 9;
  const Bounds view = bounds_of(scene);
  Body camera{.pose = {view.center()}};
  camera.name = "fx2dio:camera";  // no body's id has a colon
  begin_entity(json, camera);
  json.key("Camera2D").begin_object(one_line);
  json.member("orthographic_size", 0.55 * std::max({view.size().y, view.size().x / aspect, 2.0}));
  json.end().end().end();
}

std::string scene_text(const Scene& scene, std::string_view id, const LayerFilters& layers) {
  std::vector<std::vector<const Joint*>> owned(scene.bodies.size());
  for (const Joint& joint : scene.joints) owned[joint.body_a].push_back(&joint);

  JsonWriter json;
  json.begin_object().member("format_version", 1).member("id", id).key("entities").begin_array();
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    begin_entity(json, body);
    write_motion(json, body);
    write_colliders(json, body, layers);
    for (const Joint* joint : owned[i]) write_joint(json, *joint, scene);
    write_sprite(json, body);
    json.end().end();
  }
  write_camera(json, scene);
  return json.end().end().take();
}

/// These are products of the source's values, so they alone can leave the range of a float32.
void check_products(const Scene& scene, Reporter& reporter) {
  WriteGuard guard(reporter, "DemiEngine");
  for (const Body& body : scene.bodies) {
    guard.enter(body);
    guard.checked(body.gravity_scale);
    for (const Collider& collider : body.colliders) {
      guard.checked(collider.density);
      guard.check(collider.shape);
    }
  }
}

std::string project_text(const Scene& scene) {
  JsonWriter json;
  json.begin_object().member("format_version", 1);
  json.member("name", scene.name.empty() ? "Converted level" : scene.name);
  json.member("main_scene", scene_id).key("scenes").begin_array().begin_object(one_line);
  json.member("id", scene_id).member("path", scene_path).end().end();
  json.key("simulation").begin_object(one_line);
  json.member("fixed_timestep", 1 / scene.rules.steps_per_second).end();
  // Most bodies have no sprite, and would not show at all.
  json.key("debug").begin_object(one_line).member("colliders", true).end();
  if (scene.layers) write_matrix(json, *scene.layers);
  return json.end().take();
}

}  // namespace

std::vector<OutputFile> write(const Scene& scene, WriteContext& context) {
  check_products(scene, context.reporter);
  const std::filesystem::path& path = context.options.output;
  if (!names_project(path)) {
    const std::string name = path.filename().string();
    const std::string stem = name == "-" ? "" : name.substr(0, name.find('.'));
    return {
        {path, scene_text(scene, stem.empty() ? std::string(scene_id) : "scene://" + stem, {})}};
  }
  const LayerFilters layers = filters_of(scene.layers.value_or(LayerMatrix{}));
  std::vector<OutputFile> files{{path, project_text(scene)}};
  files.push_back({path.parent_path() / scene_path, scene_text(scene, scene_id, layers)});
  return files;
}

}  // namespace fx2dio::demi
