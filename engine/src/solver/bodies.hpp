#pragma once

#include <vector>

#include "fx2dio/scene.hpp"
#include "solver/float_math.hpp"

namespace fx2dio::solver {

/// Below these speeds for this long, a body may sleep. Both families of engine agree but for spin.
inline constexpr float resting_speed = 0.01F;  // m/s
inline constexpr float time_to_sleep = 0.5F;   // s

/// What never changes about a body.
struct BodyTraits {
  Twist mobility;  ///< inverse mass, twice, and inverse inertia
  Twist gravity;   ///< m/s²
  Twist drag;      ///< the share of its velocity that damping leaves after a substep
  Vec center;      ///< of mass, from the origin in the body's frame
  BodyType type = BodyType::fixed;
  bool bullet = false;
  bool may_sleep = false;

  bool yields = false;  ///< to some force or torque
};

/// Every body's state in packed arrays, in the scene's order. An inactive body counts as fixed.
struct Bodies {
  Bodies(const Scene& scene, float substep);

  void wake(int body) {
    if (awake[body] != 0 || traits[body].type == BodyType::fixed) return;
    awake[body] = 1;
    ++sleep_changes;
    rest_times[body] = 0;
    mobilities[body] = traits[body].mobility;
  }
  void put_to_sleep(int body) {
    awake[body] = 0;
    ++sleep_changes;
    mobilities[body] = {};
  }
  bool is_moving(int body, float resting_spin) const {
    const Twist& velocity = velocities[body];
    return dot(velocity.linear(), velocity.linear()) > resting_speed * resting_speed ||
           std::abs(velocity.angular()) > resting_spin;
  }
  /// Adds to the time for which the body has rested, or starts it again.
  void time_rest(int body, float resting_spin, float time) {
    const bool rests = traits[body].may_sleep && !is_moving(body, resting_spin);
    rest_times[body] = rests ? rest_times[body] + time : 0;
  }
  /// Applies gravity and damping, and spends the pushes.
  void accelerate(int body, float time) {
    const BodyTraits& fixed = traits[body];
    velocities[body] =
        fixed.drag * (velocities[body] + time * (fixed.gravity + fixed.mobility * pushes[body]));
    pushes[body] = {};
  }
  Vec origin(int body) const { return to_world(frames[body], -traits[body].center); }

  std::vector<BodyTraits> traits;
  std::vector<Frame> frames;  ///< at the centre of mass
  std::vector<float> angles;
  std::vector<float> laps;  ///< whole turns that have been taken out of `angles`
  std::vector<Twist> velocities;
  std::vector<Twist> mobilities;  ///< zero while asleep
  std::vector<Twist> pushes;      ///< force and torque for the next substep
  std::vector<float> rest_times;
  std::vector<int> awake;   ///< never set on a fixed body
  std::vector<int> movers;  ///< the bodies that are not fixed
  /// Fixed bodies that have a velocity. Box2D moves one with each awake island that touches or
  /// holds it, yet looks for its contacts only where it started.
  std::vector<int> drifters;
  std::uint64_t sleep_changes = 0;  ///< grows whenever a body wakes or falls asleep
  int ground;                       ///< one more fixed body, at the world's origin
};

/// Whether a point on or past a wall of [0, size] is heading further out.
constexpr bool leaves_walls(float position, float velocity, float size) {
  return (position <= 0 && velocity < 0) || (position >= size && velocity > 0);
}

}  // namespace fx2dio::solver
