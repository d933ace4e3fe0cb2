#pragma once

#include "fx2dio/scene.hpp"

namespace fx2dio {

inline bool has_velocity(const Body& body) {
  return body.velocity != Vec2{} || body.angular_velocity != 0;
}

/// Whether its angle can change: without inertia it still keeps the spin that it starts with.
inline bool can_turn(const Body& body) {
  return inverse_inertia(body) > 0 || body.angular_velocity != 0;
}

inline void stop(Body& body) {
  body.velocity = {};
  body.angular_velocity = 0;
}

}  // namespace fx2dio
