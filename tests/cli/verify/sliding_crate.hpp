#pragma once

#include <string>

namespace fx2dio::testing {

/// A crate that slides along a floor, in Fx2D's format. The crate's entity starts on line 8.
inline std::string sliding_crate(const std::string& friction, const std::string& mass = "1") {
  return R"(# fx2d: reading=engine
scene: {size: [30, 10], gravity: [0, -10]}
entities:
  floor:
    pose: [15, 0.5, 0]
    physics: {mass: 0, gravity_scale: 0, static_friction: 1, dynamic_friction: 1}
    collision: {geometry: {rectangle: [30, 1]}}
  crate:
    pose: [5, 1.5, 0]
    init_velocity: [4, 0, 0]
    physics: {mass: )" +
         mass + ", inertia: 0.2, static_friction: " + friction + ", dynamic_friction: " + friction +
         R"(}
    collision: {geometry: {rectangle: [1, 1]}}
)";
}

}  // namespace fx2dio::testing
