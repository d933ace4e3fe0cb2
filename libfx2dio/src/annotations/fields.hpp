#pragma once

#include <concepts>
#include <tuple>

#include "annotations/groups.hpp"
#include "annotations/tag.hpp"
#include "fx2dio/scene.hpp"

// The one list of the IR's values, for writing, reading, comparing and fingerprinting. Its keys,
// names and orders are a file format: add to them, and change none.
namespace fx2dio::annotations {

template <class Given, class Type>
concept Is = std::same_as<std::remove_const_t<Given>, Type>;

// Small values, which are written as lists.

auto parts_of(Is<Vec2> auto& v) { return std::tie(v.x, v.y); }
auto parts_of(Is<Pose> auto& v) { return std::tie(v.position.x, v.position.y, v.angle); }
auto parts_of(Is<Range> auto& v) { return std::tie(v.lower, v.upper); }
auto parts_of(Is<Color> auto& v) { return std::tie(v.red, v.green, v.blue, v.alpha); }
auto parts_of(Is<Property> auto& v) { return std::tie(v.name, v.value); }
auto parts_of(Is<Extra> auto& v) { return std::tie(v.key, v.json); }
auto parts_of(Is<Layer> auto& v) { return std::tie(v.name, v.collides_with); }
auto parts_of(Is<Filter> auto& v) { return std::tie(v.category, v.mask, v.group); }
auto parts_of(Is<Surface> auto& v) {
  return std::tie(v.static_friction, v.dynamic_friction, v.restitution, v.sensor);
}
auto parts_of(Is<Placement> auto& v) { return std::tie(v.pose, v.vertex_mean); }
auto parts_of(Is<Ghosts> auto& v) { return std::tie(v.before, v.after); }
auto parts_of(Is<Circle> auto& v) { return std::tie(v.radius, v.center); }
auto parts_of(Is<Capsule> auto& v) { return std::tie(v.radius, v.a, v.b); }
auto parts_of(Is<Polygon> auto& v) { return std::tie(v.vertices, v.radius); }
auto parts_of(Is<Edge> auto& v) { return std::tie(v.a, v.b, v.ghosts); }
auto parts_of(Is<Chain> auto& v) { return std::tie(v.points, v.ghosts, v.facing); }
auto parts_of(Is<Limit> auto& v) { return std::tie(v.enabled, v.lower, v.upper); }
auto parts_of(Is<Motor> auto& v) { return std::tie(v.enabled, v.speed, v.max_effort); }
auto parts_of(Is<Spring> auto& v) { return std::tie(v.frequency, v.damping_ratio); }
auto parts_of(Is<Servo> auto& v) { return std::tie(v.mode, v.target, v.p, v.i, v.d, v.max_effort); }
auto parts_of(Is<Revolute> auto& v) { return std::tie(v.reference_angle, v.limit, v.motor); }
auto parts_of(Is<Prismatic> auto& v) {
  return std::tie(v.axis, v.reference_angle, v.limit, v.motor);
}
auto parts_of(Is<Distance> auto& v) { return std::tie(v.length, v.spring, v.slack); }
auto parts_of(Is<Wheel> auto& v) { return std::tie(v.axis, v.spring, v.motor); }
auto parts_of(Is<Weld> auto& v) { return std::tie(v.reference_angle, v.spring); }
auto parts_of(Is<Rope> auto& v) { return std::tie(v.max_length, v.min_length); }
auto parts_of(Is<Friction> auto& v) { return std::tie(v.max_force, v.max_torque); }
auto parts_of(Is<MotorJoint> auto& v) {
  return std::tie(v.linear_offset, v.angular_offset, v.max_force, v.max_torque,
                  v.correction_factor);
}
auto parts_of(Is<Pulley> auto& v) {
  return std::tie(v.ground_a, v.ground_b, v.length_a, v.length_b, v.ratio);
}
auto parts_of(Is<Gear> auto& v) { return std::tie(v.joint1, v.joint2, v.ratio); }
auto parts_of(Is<Mouse> auto& v) { return std::tie(v.target, v.max_force, v.spring); }
auto parts_of(Is<Census> auto& v) { return std::tie(v.bodies, v.joints, v.images); }

// Enumerators and alternatives, which are written by name.

template <class... Names>
constexpr auto names(Names... each) {
  return std::array<std::string_view, sizeof...(each)>{each...};
}
constexpr auto names_in(BodyType) { return names("fixed", "kinematic", "dynamic"); }
constexpr auto names_in(Facing) { return names("both", "left", "right"); }
constexpr auto names_in(ControlMode) { return names("position", "velocity", "effort"); }
constexpr auto names_in(Method) { return names("impulse", "xpbd"); }
constexpr auto names_in(Mixing) { return names("geometric_mean", "minimum", "maximum"); }
constexpr auto names_in(Role) {
  return names("original", "piece", "link", "image", "filter", "scenery");
}
constexpr auto names_in(const Shape&) {
  return names("circle", "capsule", "polygon", "edge", "chain");
}
constexpr auto names_in(const Paint&) { return names("color", "file"); }
constexpr auto names_in(const decltype(Property::value)&) {
  return names("int", "float", "string", "bool", "vec2", "color");
}
constexpr auto names_in(const JointKind&) {
  return names("revolute", "prismatic", "distance", "wheel", "weld", "rope", "friction", "motor",
               "pulley", "gear", "mouse");
}

// Larger values, which are written as maps. Each function calls `visit(key, group, field...)` for
// every field, with that field of each object that it was given.

void each_object_field(auto&& visit, auto&... object) {
  visit("name", Group::name, object.name...);
  visit("path", Group::properties, object.path...);
  visit("properties", Group::properties, object.properties...);
  visit("extras", Group::none, object.extras...);
}

/// All but its colliders.
void each_field(auto&& visit, Is<Body> auto&... body) {
  each_object_field(visit, body...);
  visit("type", Group::type, body.type...);
  visit("ignores_forces", Group::type, body.ignores_forces...);
  visit("pose", Group::pose, body.pose...);
  visit("velocity", Group::velocity, body.velocity...);
  visit("spin", Group::velocity, body.angular_velocity...);
  visit("mass", Group::mass, body.mass.mass...);
  visit("center", Group::center, body.mass.center...);
  visit("inertia", Group::inertia, body.mass.inertia...);
  visit("fixed_rotation", Group::inertia, body.fixed_rotation...);
  visit("gravity_scale", Group::gravity, body.gravity_scale...);
  visit("linear_damping", Group::damping, body.linear_damping...);
  visit("angular_damping", Group::damping, body.angular_damping...);
  visit("bullet", Group::bullet, body.bullet...);
  visit("allow_sleep", Group::sleep, body.allow_sleep...);
  visit("awake", Group::sleep, body.awake...);
  visit("active", Group::sleep, body.active...);
  visit("visuals", Group::none, body.visuals...);
  visit("bare_surface", Group::none, body.bare_surface...);
}

void each_field(auto&& visit, Is<Collider> auto&... collider) {
  each_object_field(visit, collider...);
  visit("shape", Group::shape, collider.shape...);
  visit("placement", Group::shape, collider.placement...);
  visit("static_friction", Group::friction, collider.surface.static_friction...);
  visit("friction", Group::friction, collider.surface.dynamic_friction...);
  visit("restitution", Group::restitution, collider.surface.restitution...);
  visit("sensor", Group::sensor, collider.surface.sensor...);
  visit("density", Group::density, collider.density...);
  visit("filter", Group::filter, collider.filter...);
  visit("layer", Group::none, collider.layer...);
}

void each_field(auto&& visit, Is<Visual> auto&... visual) {
  visit("shape", Group::outline, visual.shape...);
  visit("placement", Group::none, visual.placement...);
  visit("fill", Group::paint, visual.fill...);
  visit("border_color", Group::paint, visual.border_color...);
  visit("border_thickness", Group::paint, visual.border_thickness...);
}

void each_field(auto&& visit, Is<Joint> auto&... joint) {
  each_object_field(visit, joint...);
  visit("kind", Group::linkage, joint.kind...);
  visit("compliance", Group::linkage, joint.compliance...);
  visit("a", Group::ends, joint.body_a...);
  visit("b", Group::ends, joint.body_b...);
  visit("anchor_a", Group::anchors, joint.anchor_a...);
  visit("anchor_b", Group::anchors, joint.anchor_b...);
  visit("collide", Group::collision, joint.collide_connected...);
  visit("servo", Group::drive, joint.servo...);
}

void each_field(auto&& visit, Is<Image> auto&... image) {
  each_object_field(visit, image...);
  visit("file", Group::paint, image.file...);
  visit("body", Group::ends, image.body...);
  visit("pose", Group::pose, image.pose...);
  visit("height", Group::outline, image.height...);
  visit("aspect_scale", Group::outline, image.aspect_scale...);
  visit("corners", Group::outline, image.corners...);
  visit("opacity", Group::outline, image.opacity...);
  visit("render_order", Group::outline, image.render_order...);
  visit("flip", Group::outline, image.flip...);
  visit("smooth", Group::outline, image.smooth...);
  visit("tint", Group::outline, image.tint...);
}

void each_field(auto&& visit, Is<Quirks> auto&... quirks) {
  const auto flag = [&](std::string_view key, bool Quirks::*quirk) {
    visit(key, Group::none, quirks.*quirk...);
  };
  flag("friction_per_point", &Quirks::friction_per_point);
  flag("normals_follow_origins", &Quirks::normals_follow_origins);
  flag("hinge_limits_reversed", &Quirks::hinge_limits_reversed);
  flag("offsets_ignore_rotation", &Quirks::offsets_ignore_rotation);
  flag("damping_ignored", &Quirks::damping_ignored);
  flag("bullets_ignored", &Quirks::bullets_ignored);
  flag("capsules_touch_once", &Quirks::capsules_touch_once);
  flag("lines_meet_vertices_only", &Quirks::lines_meet_vertices_only);
  flag("round_shapes_meet_boundaries_only", &Quirks::round_shapes_meet_boundaries_only);
  flag("slider_limits_twist", &Quirks::slider_limits_twist);
  flag("jointed_pairs_never_collide", &Quirks::jointed_pairs_never_collide);
  flag("joints_start_cold", &Quirks::joints_start_cold);
  flag("motor_joints_pull_at_offset", &Quirks::motor_joints_pull_at_offset);
  flag("only_touch_wakes", &Quirks::only_touch_wakes);
}

/// All but its bodies, joints and images.
void each_field(auto&& visit, Is<Scene> auto&... scene) {
  each_object_field(visit, scene...);
  visit("gravity", Group::gravity, scene.gravity...);
  visit("walls", Group::none, scene.walls...);
  visit("background", Group::paint, scene.background...);
  visit("mouse_drag", Group::none, scene.mouse_drag...);
  visit("layers", Group::none, scene.layers...);
  visit("bit_names", Group::filter, scene.bit_names...);
  visit("method", Group::none, scene.rules.method...);
  visit("steps_per_second", Group::stepping, scene.rules.steps_per_second...);
  visit("substeps", Group::none, scene.rules.substeps...);
  visit("velocity_iterations", Group::stepping, scene.rules.velocity_iterations...);
  visit("position_iterations", Group::stepping, scene.rules.position_iterations...);
  visit("friction_mixing", Group::none, scene.rules.friction_mixing...);
  visit("restitution_mixing", Group::none, scene.rules.restitution_mixing...);
  visit("bounce_threshold", Group::none, scene.rules.bounce_threshold...);
  visit("skin", Group::none, scene.rules.skin...);
  visit("allow_sleep", Group::sleep, scene.rules.allow_sleep...);
  visit("warm_starting", Group::stepping, scene.rules.warm_starting...);
  visit("continuous", Group::stepping, scene.rules.continuous...);
  visit("stop_at_first_impact", Group::stepping, scene.rules.stop_at_first_impact...);
  visit("auto_clear_forces", Group::stepping, scene.rules.auto_clear_forces...);
  visit("quirks", Group::none, scene.rules.quirks...);
}

void each_field(auto&& visit, Is<Tag> auto&... tag) {
  visit("of", Group::none, tag.lineage.source...);
  visit("role", Group::none, tag.lineage.role...);
  visit("part", Group::none, tag.part...);
  visit("sum", Group::none, tag.sum...);
  visit("frame", Group::none, tag.frame...);
  visit("covers", Group::none, tag.covers...);
  visit("others", Group::none, tag.others...);
  visit("shift", Group::none, tag.shift...);
  visit("source", Group::none, tag.source...);
  visit("colliders", Group::none, tag.colliders...);
  visit("held", Group::none, tag.held...);
  visit("bodies", Group::none, tag.bodies...);
  visit("joints", Group::none, tag.joints...);
  visit("images", Group::none, tag.images...);
  visit(Tag::header_key, Group::none, tag.header...);
}

void each_field(auto&& visit, Is<Header> auto&... header) {
  visit(Header::version_key, Group::none, header.version...);
  visit(Header::target_key, Group::none, header.target...);
  visit("offset", Group::none, header.offset...);
  visit("mass_scale", Group::none, header.mass_scale...);
  visit("assets", Group::none, header.assets...);
  visit("count", Group::none, header.count...);
  visit("helpers", Group::none, header.helpers...);
  visit("scene", Group::none, header.scene...);
}

template <class Type>
concept Listed = requires(Type& value) {
  parts_of(value);
};
template <class Type>
concept Keyed = requires(Type& value, int visit) {
  each_field(visit, value);
};

template <class Type, template <class...> class Template>
inline constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

/// A value as it is made, shared so that comparing with it costs nothing.
template <class Type>
inline const Type blank{};

}  // namespace fx2dio::annotations
