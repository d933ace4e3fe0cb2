#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "fx2dio/object.hpp"
#include "fx2dio/shape.hpp"

namespace fx2dio {

struct Surface {
  double static_friction = 0;
  double dynamic_friction = 0;
  double restitution = 0;
  bool sensor = false;  ///< notices overlap but pushes nothing

  bool operator==(const Surface&) const = default;
};

/// Colliders in the same non-zero group always collide if it is positive and never if it is
/// negative. Otherwise each one's mask must hold a bit of the other's category.
struct Filter {
  std::uint16_t category = 1;
  std::uint16_t mask = 0xFFFF;
  std::int16_t group = 0;

  auto operator<=>(const Filter&) const = default;
};

struct Collider : Object {
  Shape shape;
  Placement placement;
  Surface surface;
  double density = 0;  ///< kg/m²; informative, since `Body::mass` always rules
  Filter filter;
  std::string layer;  ///< informative, since readers resolve it into `filter`
  /// During conversion: the colliders of the source body that this one stands for.
  std::vector<int> covers;
};

/// A colour, or the path of a picture relative to `Scene::asset_folder`.
using Paint = std::variant<Color, std::string>;

struct Visual {
  Shape shape;
  Placement placement;
  std::optional<Paint> fill;
  std::optional<Color> border_color;
  std::optional<double> border_thickness;  ///< pixels
  Location location;
};

struct MassProperties {
  double mass = 0;     ///< kg; 0 on a dynamic body means that nothing can shift it
  Vec2 center;         ///< m, body frame
  double inertia = 0;  ///< kg m² about `center`; 0 means that nothing can turn it

  bool operator==(const MassProperties&) const = default;
};

enum class BodyType {
  fixed,      ///< never moves
  kinematic,  ///< keeps its velocity whatever it meets
  dynamic,
};

struct Body : Object {
  BodyType type = BodyType::fixed;
  Pose pose;                    ///< of the origin, world frame
  Vec2 velocity;                ///< m/s, of the origin, world frame
  double angular_velocity = 0;  ///< rad/s
  MassProperties mass;          ///< used by dynamic bodies only
  double gravity_scale = 1;
  double linear_damping = 0;   ///< 1/s
  double angular_damping = 0;  ///< 1/s
  bool fixed_rotation = false;
  bool ignores_forces = false;  ///< only gravity moves it, as if its mass were infinite
  bool bullet = false;
  bool allow_sleep = true;
  bool awake = true;
  bool active = true;  ///< an inactive body neither moves nor collides, and its joints are off
  std::vector<Collider> colliders;
  std::vector<Visual> visuals;
  /// What a format with one surface per body says of a body that has no collider.
  std::optional<Surface> bare_surface;
  /// During conversion: further source bodies that became part of this one. `Collider::covers`
  /// numbers their colliders on from those of the source body, in this order.
  std::vector<int> fused;
  /// During conversion: the motion, in the source's world, by which a pass moved the body's start.
  Pose displacement;
};

/// 1/kg; 0 when forces cannot shift the body.
inline double inverse_mass(const Body& body) {
  const bool yields = body.type == BodyType::dynamic && !body.ignores_forces;
  return yields && body.mass.mass > 0 ? 1 / body.mass.mass : 0;
}

/// 1/(kg m²); 0 when torques cannot turn the body.
inline double inverse_inertia(const Body& body) {
  const bool yields =
      body.type == BodyType::dynamic && !body.ignores_forces && !body.fixed_rotation;
  return yields && body.mass.inertia > 0 ? 1 / body.mass.inertia : 0;
}

/// The share of the world's gravity that accelerates the body.
inline double gravity_share(const Body& body) {
  return body.type == BodyType::dynamic && body.mass.mass > 0 ? body.gravity_scale : 0;
}

/// The centre of mass in the body's frame; the origin unless the body is dynamic.
inline Vec2 local_center(const Body& body) {
  return body.type == BodyType::dynamic ? body.mass.center : Vec2{};
}

inline Vec2 world_center(const Body& body) { return to_world(body.pose, local_center(body)); }

/// The velocity of the point of the body that lies at `world`.
inline Vec2 velocity_at(const Body& body, Vec2 world) {
  return body.velocity + body.angular_velocity * perpendicular(world - body.pose.position);
}

}  // namespace fx2dio
