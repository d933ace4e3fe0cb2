#include "solver/collision/time_of_impact.hpp"

#include <utility>

namespace fx2dio::solver {
namespace {

constexpr float tolerance = 0.25F * linear_slop;
constexpr float finest_time = 1e-4F;  // of a step, in which no body goes as far as the tolerance
constexpr int most_axes = 20;
constexpr int most_guesses = 30;

/// A line that touches the core of one piece and turns with it. Were it to turn with a small piece
/// that lies on a long one, it would sweep through the long one at once.
struct Divide {
  Vec normal;  // in its owner's frame, towards the other piece
  float offset = 0;
  float gap = 0;  // from the line to the other core
  bool of_b = false;
};

float gap_beyond(const Divide& divide, const Piece& other, const Frame& frame) {
  return dot(divide.normal, frame.position) - divide.offset +
         lowest_along(other, unrotate(frame.turn, divide.normal));
}

Divide through(Vec point, Vec normal, const Piece& b, const Frame& b_in_a) {
  Divide divide{normal, dot(normal, point)};
  divide.gap = gap_beyond(divide, b, b_in_a);
  return divide;
}

Divide along(const Piece& piece, FaceGap widest, bool of_b) {
  const Corner& face = piece.corners[widest.face];
  return {face.normal, dot(face.normal, face.point), widest.gap, of_b};
}

/// The one that leaves the widest gap.
Divide divide_between(const Piece& a, const Piece& b, const Frame& b_in_a) {
  if (a.count <= 2 && b.count <= 2) {
    const Approach nearest = closest_approach(face_of(a, 0), to_world(b_in_a, face_of(b, 0)));
    const Vec normal = normalized(nearest.on_b - nearest.on_a);
    return through(lowest_along(a, -normal) * -normal, normal, b, b_in_a);
  }
  if (b.count == 1) {
    const Vec center = to_world(b_in_a, b.point(0));
    const FaceGap widest = widest_gap(a, center);
    const Segment face = face_of(a, widest.face);
    const float share = face.share_nearest(center);
    if (widest.gap <= 0 || !is_end(share)) return along(a, widest, false);
    return through(face.at(share), normalized(center - face.at(share)), b, b_in_a);
  }
  const FaceGap of_a = widest_gap(a, b, b_in_a);
  const FaceGap of_b = widest_gap(b, a, inverse(b_in_a));
  return of_a.gap >= of_b.gap ? along(a, of_a, false) : along(b, of_b, true);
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
    // Far from the origin, float32 may have no place between the two.
    if (late.time - early.time < finest_time) break;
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
  const float target = std::max(linear_slop, a.radius + b.radius - impact_overlap);
  float time = start;
  for (int tried = 0; tried < most_axes; ++tried) {
    const Divide divide = divide_between(a, b, to_local(sweep_a.at(time), sweep_b.at(time)));
    if (tried == 0 && divide.gap <= 0) return std::nullopt;
    if (divide.gap < target + tolerance) return time;
    const auto excess_at = [&](float when) {
      const Frame of_a = sweep_a.at(when);
      const Frame of_b = sweep_b.at(when);
      return (divide.of_b ? gap_beyond(divide, a, to_local(of_b, of_a))
                          : gap_beyond(divide, b, to_local(of_a, of_b))) -
             target;
    };
    const Sample last{1, excess_at(1)};
    if (last.excess > -tolerance) return std::nullopt;
    const float reached = root_between({time, divide.gap - target}, last, excess_at);
    if (reached == std::exchange(time, reached)) break;
  }
  return time;
}

}  // namespace fx2dio::solver
