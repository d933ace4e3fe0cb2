#include <algorithm>
#include <set>

#include "diagnostics/codes/demi.hpp"
#include "diagnostics/codes/input.hpp"
#include "formats/demi/components.hpp"
#include "formats/demi/demi.hpp"
#include "formats/demi/slots.hpp"
#include "geometry/polygons.hpp"
#include "layers/apply.hpp"
#include "layers/read.hpp"
#include "text/listing.hpp"
#include "text/suggest.hpp"

namespace fx2dio::demi {
namespace {

/// The components that are read come first.
constexpr std::size_t physical_types = 11;
constexpr auto component_types = std::to_array<std::string_view>({
    "Transform2D",
    "Rigidbody2D",
    "BoxCollider2D",
    "CircleCollider2D",
    "CapsuleCollider2D",
    "PolygonCollider2D",
    "EdgeCollider2D",
    "DistanceJoint2D",
    "Joint2D",
    "Tilemap2D",
    "Sprite",
    "AnimationCollision2D",
    "AnimationPlayer3D",
    "AnimationStateMachine",
    "AudioListener",
    "AudioSource",
    "BoxCollider3D",
    "Buildable",
    "Camera2D",
    "Camera3D",
    "CapsuleCollider3D",
    "CharacterController3D",
    "ConvexCollider3D",
    "DirectionalLight",
    "Environment3D",
    "GameplayData",
    "IsoGrid",
    "IsoTransform",
    "LuaScript",
    "MeshRenderer",
    "ModelCollider3D",
    "ParticleEmitter2D",
    "ParticleEmitter3D",
    "PointLight",
    "PostProcessStack",
    "Rigidbody3D",
    "SphereCollider3D",
    "SpotLight",
    "SpriteAnimator2D",
    "Transform3D",
    "VideoPlayer",
    "WorldText3D",
});

/// What the scene has besides physics.
using Leftovers = std::set<std::string>;

void check_components(const Entity& entity, Leftovers& leftovers, const ValueReader& values) {
  values.map(entity.fields["components"]);
  const Overlay components = entity.fields.child("components");
  for (const Node map : components.maps()) {
    std::bitset<component_types.size()> seen;
    for (const Node component : map) {
      const auto* type = std::ranges::find(component_types, component.key());
      if (type == component_types.end()) {
        values.reporter().report<codes::demi_unknown_name>(
            {component.key_location(), entity.id}, "component", component.key(),
            did_you_mean(component.key(), component_types));
        continue;
      }
      const std::size_t index = type - component_types.begin();
      if (seen[index]) {
        values.reporter().report<codes::repeated_key>(component.key_location(), *type, "last");
      }
      seen.set(index);
      if (index >= physical_types) {
        leftovers.emplace(*type);
      } else if (!component.is_null()) {
        values.map(component);
      }
    }
  }
}

/// Returns the bounciness, which belongs to the colliders.
double read_motion(Component& fields, Body& body) {
  const ValueReader& values = fields.values();
  body.type = static_cast<BodyType>(values.choice(fields["body_type"], body_types).value_or(2));
  body.velocity = values.pair(fields["velocity"]);
  body.angular_velocity = values.number(fields["angular_velocity"]);
  body.gravity_scale = values.number(fields["gravity_scale"], 1);
  body.linear_damping = fields.number("linear_damping", 0, not_negative);
  body.angular_damping = fields.number("angular_damping", 0, not_negative);
  body.fixed_rotation = values.boolean(fields["lock_rotation"], true);
  body.bullet = values.boolean(fields["continuous"]);
  body.allow_sleep = values.boolean(fields["allow_sleep"], true);
  body.awake = values.boolean(fields["awake"], true);
  body.active = values.boolean(fields["body_enabled"], true);
  const double bounciness = fields.number("bounciness", 0, {0, 1});
  fields.finish();
  return bounciness;
}

void read_sprite(const Overlay& sprite, const Transform& transform, Body& body,
                 const ValueReader& values) {
  std::array<double, 4> rgba{1, 1, 1, 1};
  values.numbers(sprite["color"], rgba);
  const auto byte = [&](std::size_t channel) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(rgba[channel], 0.0, 1.0)));
  };
  const Vec2 written = values.pair(sprite["size"]);
  const Vec2 size = transform.sized({written.x > 0 ? written.x : 1, written.y > 0 ? written.y : 1});
  if (size.x == 0 || size.y == 0) return;
  const Vec2 pivot = values.pair(sprite["pivot"], {0.5, 0.5});
  const Vec2 center{(0.5 - pivot.x) * size.x, (0.5 - pivot.y) * size.y};

  Polygon outline = polygon_of({{center}, size});
  const std::string shape = values.text(sprite["shape"]);
  if (shape == "triangle") {
    outline.vertices = {center - size / 2, center + Vec2{size.x, -size.y} / 2,
                        center + Vec2{0, size.y / 2}};
  }
  body.visuals.push_back(
      {.shape = shape == "circle" ? Shape(Circle{center, std::min(size.x, size.y) / 2}) : outline,
       .fill = Color{byte(0), byte(1), byte(2), byte(3)},
       .location = sprite.top().key_location()});
}

void read_labels(const Entity& entity, Body& body, const ValueReader& values) {
  body.name = entity.id;
  body.location = entity.fields.maps().front().location();
  if (std::string name = values.text(entity.fields["name"], entity.id); name != entity.id) {
    body.properties.push_back({"name", std::move(name)});
  }
  std::string tags;
  for (const Node tag : values.sequence(entity.fields["tags"])) {
    tags += (tags.empty() ? "" : ",") + values.text(tag);
  }
  if (!tags.empty()) body.properties.push_back({"tags", std::move(tags)});
}

std::optional<Body> read_body(const Entity& entity, Leftovers& leftovers,
                              const ValueReader& values) {
  Reporter& reporter = values.reporter();
  const Overlay components = entity.components();
  Component placement(components, "Transform2D", values);
  Component motion(components, "Rigidbody2D", values);
  const Transform transform = read_transform(placement);
  const Node parent = placement["parent"];
  placement.finish();

  const auto has = [&](std::string_view type) { return components[type].is_map(); };
  const bool physical = motion || std::ranges::any_of(collider_types, has);
  const Overlay sprite = components.child("Sprite");
  if (sprite && !physical) leftovers.emplace("sprites without a body");
  if (sprite["texture"]) leftovers.emplace("textures");
  if (!physical) return {};

  Body body{.pose = transform.pose};
  read_labels(entity, body, values);
  if (!placement) {
    reporter.report<codes::demi_no_effect>(body, "this entity's physics", "it has no Transform2D");
    return {};
  }
  if (!values.text(parent).empty()) {
    reporter.report<codes::demi_no_effect>({parent.key_location(), body.name}, "\"parent\"",
                                           "physics takes the entity's own pose as the world's");
  }
  read_colliders(components, transform, motion ? read_motion(motion, body) : 0, body, values);
  if (body.type != BodyType::dynamic) body.mass = {};
  if (sprite) read_sprite(sprite, transform, body, values);
  body.active = values.boolean(entity.fields["enabled"], true) && body.active;
  return body;
}

void read_entities(Node root, Project& project, Scene& scene, const ValueReader& values) {
  const Entities entities(root, project, values);
  if (entities.over_limit()) return;
  Leftovers leftovers;
  std::vector<int> body_of(entities.all().size(), no_index);
  scene.bodies.reserve(body_of.size());
  for (std::size_t i = 0; i < body_of.size(); ++i) {
    check_components(entities.all()[i], leftovers, values);
    std::optional<Body> body = read_body(entities.all()[i], leftovers, values);
    if (!body) continue;
    body_of[i] = static_cast<int>(scene.bodies.size());
    scene.bodies.push_back(std::move(*body));
  }
  read_joints(entities, body_of, scene, values);
  read_tilemaps(entities, project, scene, values);
  // A scene with a body needs a camera to show it, so that alone is not worth a remark.
  if (leftovers.size() > leftovers.count("Camera2D")) {
    values.reporter().report<codes::demi_not_physics>(
        root.location(), listing(std::vector(leftovers.begin(), leftovers.end())));
  }
}

void read_settings(Node settings, Scene& scene, const ValueReader& values) {
  if (const Node matrix = values.map(settings["physics"])["layers"]) {
    scene.layers = read_matrix(matrix, values);
  }
  Component simulation(Overlay(settings), "simulation", values);
  const double rate = 1 / simulation.number("fixed_timestep", 1.0 / 60, timestep_range);
  // 0.016666667 means 60 a second.
  scene.rules.steps_per_second =
      std::abs(rate / std::round(rate) - 1) < 1e-6 ? std::round(rate) : rate;
}

}  // namespace

Transform read_transform(Component& component) {
  const ValueReader& values = component.values();
  return {{values.pair(component["position"]), values.number(component["rotation"])},
          values.pair(component["scale"], {1, 1})};
}

bool recognises(const Document& document) {
  const Node root = document.root();
  const std::string_view id = root["id"].text().value_or("");
  if (id.starts_with("scene://")) return true;
  const bool has_entities = root["entities"].is_sequence() || root["instances"].is_sequence();
  return (root["format_version"] && has_entities) ||
         (is_project(root) && (root["main_scene"] || root["format_version"]));
}

Scene read(const Document& document, ReadContext& context) {
  const ValueReader values(context.reporter);
  Scene scene{.gravity = gravity, .rules = engine_rules};
  if (!values.map(document.root())) return scene;

  Project project(document, values);
  const Node root =
      is_project(document.root()) ? project.scene(context.options.scene_id) : document.root();
  if (root && !root["instances"]) values.required(root, "entities", "a scene");
  scene.name = values.text(root["name"]);
  scene.location = root.location();
  read_entities(root, project, scene, values);
  read_settings(project.settings(), scene, values);
  resolve_layers(scene, context.reporter);
  return scene;
}

}  // namespace fx2dio::demi
