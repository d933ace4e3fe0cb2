#pragma once

#include <fmt/core.h>

#include "fx2dio/world.hpp"
#include "support/round_trip.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {

/// An Fx2D scene of 40 by 40, in R.U.B.E's terms. `rest` follows the key `entities`.
inline Written to_rube(std::string_view rest, double gravity = -10,
                       Format reading = Format::fx2d_engine) {
  const std::string text =
      fmt::format("scene: {{size: [40, 40], gravity: [0, {}]}}\nentities:\n{}", gravity, rest);
  return converted(scene_from(text, reading), Format::rube, {.annotations = false});
}

inline BodyState state_after(const Scene& scene, int body, int steps) {
  World world(scene);
  run_for(world, steps);
  return world.state(body);
}

}  // namespace fx2dio::testing
