#pragma once

#include "solver/float_math.hpp"

// Box2D's documented tuning. Levels are built around it, so it is part of what they mean.
namespace fx2dio::solver {

inline constexpr float degree = half_turn / 180;

/// The overlap, in m, that resting contacts keep under the impulse method so that they last.
inline constexpr float linear_slop = 0.005F;
/// How far a hinge may rest past its limit.
inline constexpr float angular_slop = 2 * degree;
/// The most that one pass corrects, so that it does not overshoot.
inline constexpr float max_linear_correction = 0.2F;  // m
inline constexpr float max_angular_correction = 8 * degree;
/// The share of an overlap that one pass removes: in a step, and at an impact within a step.
inline constexpr float overlap_share = 0.2F;
inline constexpr float impact_overlap_share = 0.75F;
/// An island with no deeper overlap, and no joint out by more than the slop, needs no further pass.
inline constexpr float tolerated_overlap = 3 * linear_slop;
/// The most that a body moves in one step.
inline constexpr float max_translation = 2;  // m
inline constexpr float max_rotation = 90 * degree;
/// A body that turns faster, in rad/s, does not sleep.
inline constexpr float impulse_resting_spin = 2 * degree;

}  // namespace fx2dio::solver
