#include "solver/impulse/time_of_impact.hpp"

namespace fx2dio::solver {
namespace {

constexpr float tolerance = 0.25F * linear_slop;
constexpr int most_axes = 20;
constexpr int most_guesses = 30;

/// The direction, in the frame of `a`, along which the two cores lie furthest apart.
Vec parting_axis(const Piece& a, const Piece& b, const Frame& b_in_a) {
  if (a.count <= 2 && b.count <= 2) {
    const Approach nearest = closest_approach(face_of(a, 0), to_world(b_in_a, face_of(b, 0)));
    return normalized(nearest.on_b - nearest.on_a);
  }
  if (b.count == 1) {
    const Vec center = to_world(b_in_a, b.point(0));
    const FaceGap widest = widest_gap(a, center);
    const Segment face = face_of(a, widest.face);
    const float share = face.share_nearest(center);
    const bool off_corner = widest.gap > 0 && is_end(share);
    return off_corner ? normalized(center - face.at(share)) : a.corners[widest.face].normal;
  }
  const FaceGap of_a = widest_gap(a, b, b_in_a);
  const FaceGap of_b = widest_gap(b, a, inverse(b_in_a));
  return of_a.gap >= of_b.gap ? a.corners[of_a.face].normal
                              : -rotate(b_in_a.turn, b.corners[of_b.face].normal);
}

float gap_along(Vec axis, const Piece& a, const Piece& b, const Frame& b_in_a) {
  return dot(axis, b_in_a.position) + lowest_along(b, unrotate(b_in_a.turn, axis)) +
         lowest_along(a, -axis);
}

struct Sample {
  float time;
  float excess;  // of the gap over its target
};

/// False position and bisection by turns.
template <class Excess>
float root_between(Sample early, Sample late, Excess excess_at) {
  for (int guess = 0; guess < most_guesses; ++guess) {
    const float share = guess % 2 == 0 ? early.excess / (early.excess - late.excess) : 0.5F;
    const float time = early.time + share * (late.time - early.time);
    const float excess = excess_at(time);
    if (std::abs(excess) < tolerance) return time;
    (excess > 0 ? early : late) = {time, excess};
  }
  return early.time;
}

}  // namespace

// Bilateral advancement (Catto, GDC 2013): go to where the present axis stops parting the pieces,
// and look there for another.
[[gnu::flatten]] std::optional<float> time_of_impact(const Piece& a, const Sweep& sweep_a,
                                                     const Piece& b, const Sweep& sweep_b,
                                                     float start) {
  const auto frame_at = [&](float time) { return to_local(sweep_a.at(time), sweep_b.at(time)); };
  const Frame last = frame_at(1);
  const float target = std::max(linear_slop, a.radius + b.radius - impact_overlap);
  float time = start;
  for (int tried = 0; tried < most_axes; ++tried) {
    const Frame frame = frame_at(time);
    const Vec axis = parting_axis(a, b, frame);
    const float gap = gap_along(axis, a, b, frame);
    if (tried == 0 && gap <= 0) return std::nullopt;
    if (gap < target + tolerance) return time;
    const float final_gap = gap_along(axis, a, b, last);
    if (final_gap > target - tolerance) return std::nullopt;
    time = root_between({time, gap - target}, {1, final_gap - target},
                        [&](float when) { return gap_along(axis, a, b, frame_at(when)) - target; });
  }
  return time;
}

}  // namespace fx2dio::solver
