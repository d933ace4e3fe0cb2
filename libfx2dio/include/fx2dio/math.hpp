#pragma once

#include <cmath>
#include <numbers>

namespace fx2dio {

inline constexpr double pi = std::numbers::pi;

struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(double scale, Vec2 v) { return {scale * v.x, scale * v.y}; }
constexpr Vec2 operator/(Vec2 v, double divisor) { return {v.x / divisor, v.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr double square(double value) { return value * value; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
constexpr Vec2 midpoint(Vec2 a, Vec2 b) { return 0.5 * (a + b); }
inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline double distance(Vec2 a, Vec2 b) { return length(b - a); }

/// The zero vector stays zero.
inline Vec2 normalized(Vec2 v) {
  const double size = length(v);
  return size > 0 ? v / size : v;
}

inline Vec2 rotated(Vec2 v, double angle) {
  if (angle == 0) return v;
  return std::cos(angle) * v + std::sin(angle) * perpendicular(v);
}

/// The same direction, within [-pi, pi].
inline double wrapped_angle(double angle) { return std::remainder(angle, 2 * pi); }

/// A frame within its parent frame.
struct Pose {
  Vec2 position;     ///< m
  double angle = 0;  ///< rad, anticlockwise

  bool operator==(const Pose&) const = default;
};

inline Vec2 to_world(const Pose& frame, Vec2 local) {
  return frame.position + rotated(local, frame.angle);
}
inline Vec2 to_local(const Pose& frame, Vec2 world) {
  return rotated(world - frame.position, -frame.angle);
}
inline Pose to_world(const Pose& frame, const Pose& local) {
  return {to_world(frame, local.position), frame.angle + local.angle};
}
inline Pose to_local(const Pose& frame, const Pose& world) {
  return {to_local(frame, world.position), world.angle - frame.angle};
}

/// A closed interval.
struct Range {
  double lower = 0;
  double upper = 0;

  bool operator==(const Range&) const = default;
};

}  // namespace fx2dio
