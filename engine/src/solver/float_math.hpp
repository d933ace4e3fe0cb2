#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "fx2dio/math.hpp"

// The solver works in float32, as the engines do, and only with operations that IEEE 754 defines
// exactly, so that every machine gets the same bits.
namespace fx2dio::solver {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float half_turn = static_cast<float>(pi);
inline constexpr float full_turn = 2 * half_turn;

struct Vec {
  float x = 0;
  float y = 0;

  bool operator==(const Vec&) const = default;
};

constexpr Vec narrowed(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
constexpr Vec2 widened(Vec v) { return {v.x, v.y}; }

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator-(Vec v) { return {-v.x, -v.y}; }
constexpr Vec operator*(float scale, Vec v) { return {scale * v.x, scale * v.y}; }
constexpr Vec& operator+=(Vec& a, Vec b) { return a = a + b; }
constexpr float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
constexpr Vec left_of(Vec v) { return {-v.y, v.x}; }
constexpr Vec lerp(Vec from, Vec to, float share) { return from + share * (to - from); }
inline float length(Vec v) { return std::sqrt(dot(v, v)); }
/// Never less than the length, and cheaper.
inline float taxicab(Vec v) { return std::abs(v.x) + std::abs(v.y); }
constexpr float reciprocal(float value) { return value > 0 ? 1 / value : 0; }
/// The zero vector stays zero.
inline Vec normalized(Vec v) { return reciprocal(length(v)) * v; }

/// A turn is the cosine and sine of an angle.
constexpr Vec rotate(Vec turn, Vec v) {
  return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}
constexpr Vec unrotate(Vec turn, Vec v) { return {dot(turn, v), cross(turn, v)}; }

/// Taylor series about the nearest quarter turn, correct to float32.
inline Vec turn_of(float angle) {
  constexpr double rounder = 0x1.8p52;  // adding it leaves the nearest integer in the low bits
  const double shifted = angle * (2 / pi) + rounder;
  const double x = angle - (shifted - rounder) * (pi / 2);
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double sine =
      x * ((1 - x2 * (1.0 / 6)) + x4 * ((1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880)));
  const double cosine = (1 - x2 * 0.5) + x4 * ((1.0 / 24 - x2 * (1.0 / 720)) +
                                               x4 * (1.0 / 40320 - x2 * (1.0 / 3628800)));
  static constexpr Vec quarters[]{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  return rotate(quarters[std::bit_cast<std::uint64_t>(shifted) & 3],
                {static_cast<float>(cosine), static_cast<float>(sine)});
}

/// The same direction, within [-pi, pi].
inline float wrapped(float angle) {
  return std::abs(angle) <= half_turn ? angle : std::remainder(angle, full_turn);
}

struct alignas(16) Frame {
  Vec position;
  Vec turn{1, 0};
};

constexpr Vec to_world(const Frame& frame, Vec local) {
  return frame.position + rotate(frame.turn, local);
}
constexpr Vec to_local(const Frame& frame, Vec world) {
  return unrotate(frame.turn, world - frame.position);
}
constexpr Frame to_local(const Frame& frame, const Frame& world) {
  return {to_local(frame, world.position), unrotate(frame.turn, world.turn)};
}
constexpr Frame inverse(const Frame& frame) {
  return {-unrotate(frame.turn, frame.position), {frame.turn.x, -frame.turn.y}};
}

/// Four floats in one register, on any processor.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int __attribute__((vector_size(16)));

inline Float4 splat(float value) { return Float4{value, value, value, value}; }
inline Float4 lesser(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 greater(Float4 a, Float4 b) { return a > b ? a : b; }
inline Float4 magnitude(Float4 v) {
  return std::bit_cast<Float4>(std::bit_cast<Int4>(v) & std::numeric_limits<int>::max());
}
inline Float4 swap_neighbours(Float4 v) { return __builtin_shufflevector(v, v, 1, 0, 3, 2); }
inline Float4 swap_halves(Float4 v) { return __builtin_shufflevector(v, v, 2, 3, 0, 1); }
inline float greatest(Float4 v) {
  const Float4 halves = greater(v, swap_halves(v));
  return greater(halves, swap_neighbours(halves))[0];
}
/// A bit for each lane in which a comparison held.
inline unsigned bits_of(Int4 truths) {
#ifdef __SSE__
  return __builtin_ia32_movmskps(std::bit_cast<Float4>(truths));
#else
  const Int4 bits = truths & Int4{1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/// Writes a frame at one go, since vector code cannot promptly read what was written in parts.
inline void store(Frame& frame, Float4 lanes) {
  std::memcpy(static_cast<void*>(&frame), &lanes, sizeof frame);
}
inline void store(Frame& frame, Vec position, Vec turn) {
  store(frame, Float4{position.x, position.y, turn.x, turn.y});
}
inline Float4 lanes_of(const Frame& frame) { return std::bit_cast<Float4>(frame); }

/// A value for each of a body's three freedoms: a velocity, a push, a gradient or inverse masses.
struct Twist {
  Twist() = default;
  Twist(Float4 all) : lanes(all) {}
  Twist(Vec linear, float angular) : lanes{linear.x, linear.y, angular, 0} {}

  float x() const { return lanes[0]; }
  float y() const { return lanes[1]; }
  Vec linear() const { return {x(), y()}; }
  float angular() const { return lanes[2]; }

  Float4 lanes{};
};

/// The effect on a body of `push` at the end of `arm`.
inline Twist push_at(Vec arm, Vec push) { return {push, cross(arm, push)}; }
inline Vec velocity_at(const Twist& velocity, Vec arm) {
  return velocity.linear() + velocity.angular() * left_of(arm);
}
inline Twist operator+(Twist a, Twist b) { return a.lanes + b.lanes; }
inline Twist operator-(Twist a, Twist b) { return a.lanes - b.lanes; }
inline Twist operator*(Twist a, Twist b) { return a.lanes * b.lanes; }
inline Twist operator*(float scale, Twist t) { return scale * t.lanes; }
inline Twist& operator+=(Twist& a, Twist b) { return a = a + b; }
inline Twist& operator-=(Twist& a, Twist b) { return a = a - b; }
inline float sum(Twist t) { return t.x() + t.y() + t.angular(); }

/// Up to this angle, in rad, `turn_slightly` is correct to float32.
inline constexpr float slight_angle = 0.03F;

/// Turns a frame, and puts it at the place in the first two lanes of `position`.
inline void turn_slightly(Frame& frame, Float4 position, Float4 angle) {
  const Float4 lanes = lanes_of(frame);
  const Float4 across = swap_neighbours(lanes) * Float4{0, 0, -1, 1};
  const Float4 second_order = 0.5F * lanes + angle * ((1.0F / 6) * across);
  const Float4 turn = (lanes + angle * across) - (angle * angle) * second_order;
  store(frame, __builtin_shufflevector(position, turn, 0, 1, 6, 7));
}

struct Box {
  Vec lower{infinity, infinity};
  Vec upper{-infinity, -infinity};

  bool operator==(const Box&) const = default;
};

constexpr Box merged(const Box& a, const Box& b) {
  return {{std::min(a.lower.x, b.lower.x), std::min(a.lower.y, b.lower.y)},
          {std::max(a.upper.x, b.upper.x), std::max(a.upper.y, b.upper.y)}};
}
constexpr Box grown(const Box& box, float margin) {
  return {box.lower - Vec{margin, margin}, box.upper + Vec{margin, margin}};
}
constexpr Box shifted(const Box& box, Vec by) { return {box.lower + by, box.upper + by}; }
inline bool overlap(const Box& a, const Box& b) {
  const auto first = std::bit_cast<Float4>(a);
  const auto second = std::bit_cast<Float4>(b);
  return bits_of(__builtin_shufflevector(first, second, 0, 1, 4, 5) <=
                 __builtin_shufflevector(second, first, 2, 3, 6, 7)) == 0b1111;
}

}  // namespace fx2dio::solver
