#pragma once

#include <limits>
#include <optional>
#include <string_view>
#include <variant>

#include "fx2dio/object.hpp"

// A joint's coordinate is an angle in rad or a length in m, and its effort is in N m or N.
namespace fx2dio {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

struct Limit {
  bool enabled = false;
  double lower = 0;
  double upper = 0;

  bool operator==(const Limit&) const = default;
};

/// Holds a speed exactly for as long as `max_effort` is enough.
struct Motor {
  bool enabled = false;
  double speed = 0;
  double max_effort = 0;

  bool operator==(const Motor&) const = default;
};

/// Scaled by the mass that it acts on.
struct Spring {
  double frequency = 0;  ///< Hz; 0 means no spring
  double damping_ratio = 0;

  bool operator==(const Spring&) const = default;
};

enum class ControlMode { position, velocity, effort };

/// An explicit PID motor. In effort mode it applies `target` and the gains are unused.
struct Servo {
  ControlMode mode = ControlMode::position;
  double target = 0;
  double p = 1;
  double i = 0;
  double d = 0;
  double max_effort = unlimited;

  bool operator==(const Servo&) const = default;
};

/// Its coordinate is angle B - angle A - `reference_angle`.
struct Revolute {
  double reference_angle = 0;
  Limit limit;
  Motor motor;

  bool operator==(const Revolute&) const = default;
};

/// Its coordinate is the distance from anchor A to anchor B along the axis.
struct Prismatic {
  Vec2 axis{1, 0};  ///< in A's frame, of any length
  double reference_angle = 0;
  Limit limit;
  Motor motor;

  bool operator==(const Prismatic&) const = default;
};

struct Distance {
  double length = 0;
  Spring spring;               ///< rigid without one
  std::optional<Range> slack;  ///< when given, the length is free within it

  bool operator==(const Distance&) const = default;
};

struct Wheel {
  Vec2 axis{0, 1};  ///< of the suspension, in A's frame
  Spring spring;    ///< free to slide without one
  Motor motor;      ///< turns the wheel

  bool operator==(const Wheel&) const = default;
};

struct Weld {
  double reference_angle = 0;
  Spring spring;  ///< softens the angle only; rigid without one

  bool operator==(const Weld&) const = default;
};

struct Rope {
  double max_length = 0;
  double min_length = 0;

  bool operator==(const Rope&) const = default;
};

struct Friction {
  double max_force = 0;
  double max_torque = 0;

  bool operator==(const Friction&) const = default;
};

/// Drives B's origin to an offset from A's; the anchors are unused.
struct MotorJoint {
  Vec2 linear_offset;  ///< in A's frame
  double angular_offset = 0;
  double max_force = 0;
  double max_torque = 0;
  double correction_factor = 0;  ///< share of the error removed in each step

  bool operator==(const MotorJoint&) const = default;
};

/// Keeps length A + ratio * length B constant.
struct Pulley {
  Vec2 ground_a;  ///< world frame
  Vec2 ground_b;  ///< world frame
  double length_a = 0;
  double length_b = 0;
  double ratio = 1;

  bool operator==(const Pulley&) const = default;
};

/// Keeps coordinate 1 + ratio * coordinate 2 constant; the anchors are unused.
struct Gear {
  int joint1 = no_index;  ///< index into `Scene::joints` of a revolute or prismatic joint
  int joint2 = no_index;
  double ratio = 1;

  bool operator==(const Gear&) const = default;
};

/// Pulls anchor B towards a point; body A is unused.
struct Mouse {
  Vec2 target;  ///< world frame
  double max_force = 0;
  Spring spring;

  bool operator==(const Mouse&) const = default;
};

using JointKind = std::variant<Revolute, Prismatic, Distance, Wheel, Weld, Rope, Friction,
                               MotorJoint, Pulley, Gear, Mouse>;

struct Joint : Object {
  JointKind kind;
  int body_a = no_index;  ///< index into `Scene::bodies`
  int body_b = no_index;
  Vec2 anchor_a;                   ///< m, in A's frame
  Vec2 anchor_b;                   ///< m, in B's frame
  bool collide_connected = false;  ///< but see `Quirks::jointed_pairs_never_collide`
  /// Acts on the coordinate of a revolute, prismatic, distance or rope joint.
  std::optional<Servo> servo;
  std::optional<double> compliance;  ///< m/N, where a file states it for a distance or rope joint
};

/// "revolute", "prismatic", ... "motor", "pulley", "gear" or "mouse".
std::string_view name_of(const JointKind& kind);

}  // namespace fx2dio
