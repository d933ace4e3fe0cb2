#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "fx2dio/scene.hpp"
#include "scene/motion.hpp"

// The two scenes under comparison are side 0, A, and side 1, B.
namespace fx2dio::comparison {

template <class Value>
using Both = std::array<Value, 2>;

inline constexpr Both<int> sides{0, 1};
inline constexpr Both<int> neither{no_index, no_index};

constexpr int other(int side) { return 1 - side; }
/// How messages name a side.
constexpr std::string_view word_for(int side) { return side == 0 ? "here" : "there"; }

/// Whether some force or torque can move it.
inline bool yields(const Body& body) { return inverse_mass(body) > 0 || inverse_inertia(body) > 0; }

/// Whether anything can move it, or it is moving already.
inline bool can_move(const Body& body) {
  if (!body.active || body.type == BodyType::fixed) return false;
  return yields(body) || gravity_share(body) != 0 || has_velocity(body);
}

/// Whether its filter lets it meet nothing.
inline bool is_inert(const Collider& collider) {
  const Filter& filter = collider.filter;
  return filter.group <= 0 && (filter.category == 0 || filter.mask == 0);
}

/// m; how far a point in the scene's own coordinates is inside its walls. Infinite without any.
inline double room_to_walls(const Scene& scene, Vec2 point) {
  if (!scene.walls) return unlimited;
  return std::min({point.x, point.y, scene.walls->x - point.x, scene.walls->y - point.y});
}

/// Whether equal values mean the same under both sets of rules.
inline bool same_engine(const Rules& a, const Rules& b) {
  return a.method == b.method && a.friction_mixing == b.friction_mixing &&
         a.restitution_mixing == b.restitution_mixing && a.quirks == b.quirks;
}

}  // namespace fx2dio::comparison
