#pragma once

#include <array>
#include <string_view>

#include "fx2dio/body.hpp"
#include "fx2dio/joint.hpp"

// What the Fx2D reader and writer agree on, under every reading.
namespace fx2dio::fx2d {

inline constexpr std::string_view annotation_key = "fx2dio";

/// In the order of `ControlMode`.
inline constexpr std::array<std::string_view, 3> control_modes{"position", "velocity", "effort"};

inline constexpr Surface default_surface{.restitution = 0.1};

/// The motor that does nothing, which is how a file asks for a free joint.
inline constexpr Servo idle_servo{.mode = ControlMode::effort};

/// A hinge whose anchor is this far out overflows float32 and holds nothing. All that it does is
/// keep its two entities from colliding and apply its motor, as a friction joint of no strength.
inline constexpr Vec2 slack_anchor{1e30, 1e30};

constexpr bool is_slack(Vec2 anchor) {
  constexpr double overflows = 1e25;
  return square(anchor.x) >= square(overflows) && square(anchor.y) >= square(overflows);
}

/// Whether a hinge can reach these limits, given that its angle wraps and a limit has some play.
constexpr bool is_reachable(const Limit& limit) {
  constexpr double play = 0.01;  // rad
  return limit.lower - play > -pi || limit.upper + play < pi;
}

}  // namespace fx2dio::fx2d
