#include "annotations/native_view.hpp"

#include "annotations/compare.hpp"
#include "annotations/joint_values.hpp"
#include "formats/fx2d/conventions.hpp"
#include "formats/fx2d/reading.hpp"
#include "geometry/shapes.hpp"
#include "text/number.hpp"

namespace fx2dio::annotations {
namespace {

template <class Type>
Type only(const Type& value, Groups groups) {
  Type view;
  adopt(view, value, groups);
  return view;
}

std::optional<Paint> paint_view(const std::optional<Paint>& paint) {
  const auto* path = paint ? std::get_if<std::string>(&*paint) : nullptr;
  return path != nullptr ? Paint(file_name_of(*path)) : paint;
}

/// Fx2D has no word for a line's side or its neighbours.
Shape fx2d_shape(Shape shape) {
  if (auto* edge = std::get_if<Edge>(&shape)) edge->ghosts = {};
  if (auto* chain = std::get_if<Chain>(&shape)) *chain = {std::move(chain->points)};
  return shape;
}

/// Fx2D has several ways to say that a body does not yield, and no word for its type.
void set_fx2d_motion(Body& view, const Body& body) {
  view.mass.mass = inverse_mass(body) > 0 ? body.mass.mass : 0;
  view.mass.inertia = inverse_inertia(body) > 0 ? body.mass.inertia : 0;
  if (body.type == BodyType::fixed) adopt(view, blank<Body>, {Group::velocity});
  const bool falls = gravity_share(body) != 0;
  if (view.mass.mass > 0 || falls) view.gravity_scale = body.gravity_scale;
  if (view.mass.mass > 0 || view.mass.inertia > 0 || falls) {
    view.type = BodyType::dynamic;
  } else if (view.velocity != Vec2{} || view.angular_velocity != 0) {
    view.type = BodyType::kinematic;
  }
  view.linear_damping = view.angular_damping = body.linear_damping;
}

/// R.U.B.E states the inertia about the origin.
MassProperties rube_mass(const Body& body) {
  if (body.type != BodyType::dynamic) return {};
  const auto& [mass, center, inertia] = body.mass;
  return {mass, center, inertia + mass * dot(center, center)};
}

/// Fx2D works out a hinge's second anchor, a slider's anchors and any reference angle at load.
void drop_fx2d_implied(Joint& view) {
  if (auto* hinge = std::get_if<Revolute>(&view.kind)) {
    hinge->reference_angle = 0;
    hinge->limit.enabled = hinge->limit.enabled && fx2d::is_reachable(hinge->limit);
    view.anchor_b = {};
  } else if (auto* slider = std::get_if<Prismatic>(&view.kind)) {
    slider->reference_angle = 0;
    if (slider->limit == Limit{true, -fx2d::default_travel, fx2d::default_travel})
      slider->limit = {};
    view.anchor_a = view.anchor_b = {};
  } else if (auto* rod = std::get_if<Distance>(&view.kind)) {
    *rod = {rod->slack ? 0 : rod->length, {}, rod->slack};
  }
  if (Limit* limit = limit_of(view.kind); limit != nullptr && !limit->enabled) *limit = {};
  if (Motor* motor = motor_of(view.kind)) *motor = {};
  if (view.servo == fx2d::idle_servo) view.servo.reset();
}

int identity_of(const Tag& body) {
  constexpr unsigned roles = 8;
  constexpr unsigned spread = 2654435761U;
  const auto source = static_cast<unsigned>(body.lineage.source);
  return static_cast<int>(source * roles + static_cast<unsigned>(body.lineage.role) +
                          static_cast<unsigned>(body.part) * spread);
}

}  // namespace

std::optional<Carrier> carrier_of(Format format) {
  if (format == Format::rube) return Carrier::rube;
  return fx2d::reading_for(format) != nullptr ? std::optional(Carrier::fx2d) : std::nullopt;
}

std::string file_name_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

const std::string* texture_of(const Visual& visual) {
  return visual.fill ? std::get_if<std::string>(&*visual.fill) : nullptr;
}

Scene NativeView::of(const Scene& scene) const {
  if (carrier_ == Carrier::rube) {
    return only(scene,
                {Group::name, Group::properties, Group::gravity, Group::sleep, Group::stepping});
  }
  Scene view = only(scene, {Group::gravity});
  view.background = paint_view(scene.background);
  return view;
}

Body NativeView::of(const Body& body) const {
  Body view = only(body, {Group::name, Group::pose, Group::velocity, Group::bullet});
  if (offset_ != Vec2{}) {
    const auto unshifted = [](double at, double by) { return as_written(as_written(at) - by); };
    view.pose.position = {unshifted(body.pose.position.x, offset_.x),
                          unshifted(body.pose.position.y, offset_.y)};
  }
  if (carrier_ == Carrier::rube) {
    adopt(view, body,
          {Group::properties, Group::type, Group::gravity, Group::damping, Group::sleep});
    view.mass = rube_mass(body);
    view.fixed_rotation = body.fixed_rotation;
    return view;
  }
  set_fx2d_motion(view, body);
  for (const Visual& visual : body.visuals) {
    view.visuals.push_back({fx2d_shape(visual.shape),
                            {},
                            paint_view(visual.fill),
                            visual.border_color,
                            visual.border_thickness});
  }
  return view;
}

Collider NativeView::of(const Collider& collider) const {
  Collider view = only(collider, {Group::friction, Group::restitution, Group::sensor});
  if (carrier_ == Carrier::rube) {
    adopt(view, collider, {Group::name, Group::properties, Group::density, Group::filter});
    view.shape = collider.shape;
  } else {
    view.shape = fx2d_shape(collider.shape);
  }
  return view;
}

Joint NativeView::of(const Joint& joint, const Tag& a, const Tag& b) const {
  Joint view = only(joint, {Group::name, Group::linkage, Group::anchors, Group::drive});
  view.body_a = identity_of(a);
  view.body_b = identity_of(b);
  if (carrier_ == Carrier::fx2d) {
    drop_fx2d_implied(view);
    return view;
  }
  adopt(view, joint, {Group::properties, Group::collision});
  if (auto* gear = std::get_if<Gear>(&view.kind)) gear->joint1 = gear->joint2 = no_index;
  // The file holds this anchor in the world's frame.
  if (std::holds_alternative<Mouse>(view.kind)) view.anchor_b = {};
  return view;
}

Image NativeView::of(const Image& image, const Tag* body) const {
  if (carrier_ == Carrier::fx2d) return {};
  Image view = only(image, {Group::name, Group::properties, Group::pose, Group::outline});
  view.file = file_name_of(image.file);
  view.body = body != nullptr ? identity_of(*body) : no_index;
  return view;
}

Scene NativeView::base(Scene view) {
  view.background.reset();
  return view;
}

Body NativeView::base(Body view) const {
  view.visuals.clear();
  if (carrier_ == Carrier::fx2d) {
    // These may pass through degrees.
    view.pose.angle = view.angular_velocity = 0;
  } else if (view.mass.center != Vec2{}) {
    view.mass.inertia = 0;
  }
  return view;
}

Collider NativeView::base(Collider view) const {
  const auto* circle = std::get_if<Circle>(&view.shape);
  const bool exact = is_line(view.shape) || (circle != nullptr && circle->center == Vec2{});
  if (carrier_ == Carrier::fx2d && !exact) view.shape = {};
  return view;
}

Joint NativeView::base(Joint view) {
  view.body_a = view.body_b = no_index;
  return view;
}

Image NativeView::base(Image view) {
  view.body = no_index;
  view.file.clear();
  return view;
}

}  // namespace fx2dio::annotations
