#pragma once

#include "solver/bodies.hpp"

namespace fx2dio::solver {

enum class Gauge : std::uint8_t {
  angle,          ///< of B, less A's
  wrapped_angle,  ///< the same, within [-pi, pi]
  offset,         ///< from anchor A to anchor B, along an axis that turns with A
  distance,       ///< between the anchors
};

/// A number that depends on where two bodies are. Every joint is a few rules about such numbers.
struct Coordinate {
  Gauge gauge = Gauge::angle;
  int a = 0;
  int b = 0;
  Vec anchor_a;  ///< from the centre of mass, in the body's frame
  Vec anchor_b;
  Vec axis;        ///< of unit length, but for a wheel's
  float zero = 0;  ///< taken from what the gauge reads

  bool is_angle() const { return gauge <= Gauge::wrapped_angle; }
};

/// How fast a coordinate changes with each body's velocity.
struct Gradient {
  Twist a;
  Twist b;

  float rate(const Twist& of_a, const Twist& of_b) const { return sum(a * of_a + b * of_b); }
  /// The rate that a unit impulse along `other` causes.
  float response(const Gradient& other, const Twist& mobility_a, const Twist& mobility_b) const {
    return rate(mobility_a * other.a, mobility_b * other.b);
  }
};

/// Box2D takes a wheel's axis as it is given, but weighs the bodies as if it were of unit length.
/// This is the part of the response that it overlooks, so a long axis overshoots and a short one
/// lags.
inline float overlooked_response(const Coordinate& coordinate, const Bodies& bodies) {
  if (coordinate.gauge != Gauge::offset) return 0;
  return (dot(coordinate.axis, coordinate.axis) - 1) *
         (bodies.mobilities[coordinate.a].x() + bodies.mobilities[coordinate.b].x());
}

struct Reading {
  Gradient gradient;
  float value = 0;
};

inline Reading read(const Coordinate& coordinate, const Bodies& bodies) {
  const int a = coordinate.a;
  const int b = coordinate.b;
  if (coordinate.is_angle()) {
    const float angle = bodies.angles[b] - bodies.angles[a] - coordinate.zero;
    return {{{{}, -1}, {{}, 1}},
            coordinate.gauge == Gauge::wrapped_angle
                ? wrapped(angle)
                : angle + full_turn * (bodies.laps[b] - bodies.laps[a])};
  }
  const Vec arm_a = rotate(bodies.frames[a].turn, coordinate.anchor_a);
  const Vec arm_b = rotate(bodies.frames[b].turn, coordinate.anchor_b);
  const Vec reach = (bodies.frames[b].position - bodies.frames[a].position) + arm_b;
  const Vec span = reach - arm_a;
  const Vec direction = coordinate.gauge == Gauge::offset
                            ? rotate(bodies.frames[a].turn, coordinate.axis)
                            : normalized(span);
  return {{push_at(reach, -direction), push_at(arm_b, direction)},
          dot(direction, span) - coordinate.zero};
}

}  // namespace fx2dio::solver
