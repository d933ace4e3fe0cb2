#pragma once

#include <optional>

#include "solver/collision/manifold.hpp"

namespace fx2dio::solver {

/// Resting contacts overlap by less.
inline constexpr float impact_overlap = 3 * linear_slop;

/// A body's path through the rest of a step. Times are shares of the step.
struct Sweep {
  Frame from;
  Frame to;
  float from_angle = 0;
  float to_angle = 0;
  float start = 0;

  float share_at(float time) const { return std::max(time - start, 0.0F) * reciprocal(1 - start); }
  float angle_at(float time) const { return from_angle + share_at(time) * (to_angle - from_angle); }
  Frame at(float time) const {
    if (time <= start) return from;
    if (time >= 1) return to;
    return {lerp(from.position, to.position, share_at(time)),
            from_angle == to_angle ? to.turn : turn_of(angle_at(time))};
  }
};

/// When, after `start`, two pieces first overlap by `impact_overlap`; never if their cores
/// overlap already. `a` must go first; see `goes_first`.
std::optional<float> time_of_impact(const Piece& a, const Sweep& sweep_a, const Piece& b,
                                    const Sweep& sweep_b, float start);

}  // namespace fx2dio::solver
