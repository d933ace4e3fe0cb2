#include "solver/collision/features.hpp"

namespace fx2dio::solver {

namespace {

// Rotating calipers: as the face goes round one outline, the deepest corner goes round the other.
FaceGap widest_gap_by_calipers(const Piece& a, const Piece& b, const Frame& b_in_a) {
  FaceGap widest;
  int deepest = face_against(b, unrotate(b_in_a.turn, a.corners[0].normal));
  for (int face = 0; face < a.count; ++face) {
    const Vec direction = unrotate(b_in_a.turn, a.corners[face].normal);
    for (int tried = 0; tried < b.count; ++tried) {
      if (dot(direction, b.point(b.next(deepest)) - b.point(deepest)) > 0) break;
      deepest = b.next(deepest);
    }
    const float gap = height_above(a.corners[face], to_world(b_in_a, b.point(deepest)));
    if (gap > widest.gap) widest = {face, gap};
  }
  return widest;
}

}  // namespace

// No face has a wider gap than it has to any one point of `b`. So the faces that look towards `b`
// come first, and then only those that its corner nearest to them leaves a chance.
FaceGap widest_gap_of_large(const Piece& a, const Piece& b, const Frame& b_in_a) {
  constexpr int many_corners = 64;
  if (std::min(a.count, b.count) > many_corners) return widest_gap_by_calipers(a, b, b_in_a);
  const int likeliest = widest_gap(a, to_world(b_in_a, b.middle)).face;
  const int start = likeliest - likeliest % FaceGroup::size;
  FaceGap widest;
  widest.widen(start, gaps_beyond(a.group_from(start), b, b_in_a));
  const Vec near = to_world(
      b_in_a, b.point(face_against(b, unrotate(b_in_a.turn, a.corners[likeliest].normal))));
  for (int first = 0; first < a.count; first += FaceGroup::size) {
    const FaceGroup& group = a.group_from(first);
    if (first != start && bits_of(heights_above(group, near) > widest.gap) != 0)
      widest.widen(first, gaps_beyond(group, b, b_in_a));
  }
  return widest;
}

// Ericson, Real-Time Collision Detection, 5.1.9.
Approach closest_approach(const Segment& a, const Segment& b) {
  const Vec span_a = a.to - a.from;
  const Vec span_b = b.to - b.from;
  const float skew = cross(span_a, span_b);
  const float crossing = skew != 0 ? cross(b.from - a.from, span_b) / skew : 0;
  float share_a = std::clamp(crossing, 0.0F, 1.0F);
  const float share_b = b.share_nearest(a.at(share_a));
  if (is_end(share_b)) share_a = a.share_nearest(b.at(share_b));
  return {share_a, share_b, a.at(share_a), b.at(share_b)};
}

}  // namespace fx2dio::solver
