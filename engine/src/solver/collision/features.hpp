#pragma once

#include "solver/collision/pieces.hpp"

// The nearest faces, corners and points of two pieces' cores. Unless a frame says otherwise,
// everything is in the first piece's frame.
namespace fx2dio::solver {

/// Points closer than this, in m, give no direction.
inline constexpr float tiny_distance = 1e-6F;

struct FaceGap {
  int face = 0;
  float gap = -infinity;  ///< negative when the other core reaches behind the face

  /// Takes the widest of four faces' gaps if it is wider. Ties go to the earlier face.
  void widen(int first_face, Float4 gaps) {
    const float widest = greatest(gaps);
    if (widest > gap) *this = {first_face + std::countr_zero(bits_of(gaps == widest)), widest};
  }
};

/// The face of `a` that `b` is furthest in front of, in time linear in their corners.
FaceGap widest_gap_of_large(const Piece& a, const Piece& b, const Frame& b_in_a);

inline Float4 heights_above(const FaceGroup& group, Vec point) {
  return point.x * group.normal_x + point.y * group.normal_y - group.offset;
}

inline FaceGap widest_gap(const Piece& piece, Vec point) {
  FaceGap widest;
  for (int first = 0; first < piece.count; first += FaceGroup::size)
    widest.widen(first, heights_above(piece.group_from(first), point));
  return widest;
}

/// How far `b` is in front of each of four faces.
inline Float4 gaps_beyond(const FaceGroup& group, const Piece& b, const Frame frame) {
  // The normals go into the frame of `b`, so that its corners can be used as they are.
  const Float4 x = frame.turn.x * group.normal_x + frame.turn.y * group.normal_y;
  const Float4 y = frame.turn.x * group.normal_y - frame.turn.y * group.normal_x;
  Float4 least = splat(infinity);
  for (int corner = 0; corner < b.count; ++corner)
    least = lesser(least, b.point(corner).x * x + b.point(corner).y * y);
  return least + heights_above(group, frame.position);
}

/// The separating axis test over the faces of `a`.
inline FaceGap widest_gap(const Piece& a, const Piece& b, const Frame& b_in_a) {
  constexpr int few_corners = 12;
  if (std::min(a.count, b.count) > few_corners) return widest_gap_of_large(a, b, b_in_a);
  FaceGap widest;
  for (int first = 0; first < a.count; first += FaceGroup::size)
    widest.widen(first, gaps_beyond(a.group_from(first), b, b_in_a));
  return widest;
}

inline float height_above(const Corner& face, Vec point) {
  return dot(face.normal, point - face.point);
}

/// The face whose normal is most nearly opposite to `direction`.
inline int face_against(const Piece& piece, Vec direction) {
  FaceGap most;
  for (int first = 0; first < piece.count; first += FaceGroup::size) {
    const FaceGroup& group = piece.group_from(first);
    most.widen(first, -direction.x * group.normal_x - direction.y * group.normal_y);
  }
  return most.face;
}

/// The least that any corner gives when multiplied by `direction`.
inline float lowest_along(const Piece& piece, Vec direction) {
  float least = infinity;
  for (int corner = 0; corner < piece.count; ++corner)
    least = std::min(least, dot(direction, piece.point(corner)));
  return least;
}

struct Segment {
  Vec from;
  Vec to;

  Vec at(float share) const { return lerp(from, to, share); }
  /// Of the way along, to the point of the segment that is nearest to `point`.
  float share_nearest(Vec point) const {
    const Vec span = to - from;
    return std::clamp(dot(point - from, span) * reciprocal(dot(span, span)), 0.0F, 1.0F);
  }
};

/// A circle's is a point.
inline Segment face_of(const Piece& piece, int face) {
  return {piece.point(face), piece.point(piece.next(face))};
}
inline Segment to_world(const Frame& frame, const Segment& segment) {
  return {to_world(frame, segment.from), to_world(frame, segment.to)};
}
constexpr bool is_end(float share) { return share == 0 || share == 1; }

/// Where two segments come closest.
struct Approach {
  float share_a = 0;
  float share_b = 0;
  Vec on_a;
  Vec on_b;
};

Approach closest_approach(const Segment& a, const Segment& b);

/// Whether a point that is nearest to `share` of a segment lies over the neighbouring segment.
inline bool belongs_to_neighbour(const Piece& segment, float share, Vec point) {
  const int end = share == 0 ? 0 : 1;
  if (!is_end(share) || !segment.has_ghost[end]) return false;
  return dot(segment.ghost(end).point - segment.point(end), point - segment.point(end)) > 0;
}

}  // namespace fx2dio::solver
