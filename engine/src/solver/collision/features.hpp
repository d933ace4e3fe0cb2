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
};

/// The face of `a` that `b` is furthest in front of, in time linear in their corners.
FaceGap widest_gap_of_large(const Piece& a, const Piece& b, const Frame& b_in_a);

/// The separating axis test over the faces of `a`.
inline FaceGap widest_gap(const Piece& a, const Piece& b, const Frame& b_in_a) {
  constexpr int few_corners = 16;
  if (b.count > few_corners) return widest_gap_of_large(a, b, b_in_a);
  FaceGap widest;
  for (int first = 0; first < a.count; first += FaceGroup::size) {
    const FaceGroup& group = a.faces[first / FaceGroup::size];
    std::array<float, FaceGroup::size> least{infinity, infinity, infinity, infinity};
    for (int corner = 0; corner < b.count; ++corner) {
      const Vec point = to_world(b_in_a, b.point(corner));
      for (int lane = 0; lane < FaceGroup::size; ++lane) {
        const float height = group.normal_x[lane] * point.x + group.normal_y[lane] * point.y;
        least[lane] = least[lane] < height ? least[lane] : height;
      }
    }
    for (int lane = 0; lane < FaceGroup::size; ++lane) {
      const float gap = least[lane] - group.offset[lane];
      widest.face = gap > widest.gap ? first + lane : widest.face;
      widest.gap = std::max(widest.gap, gap);
    }
  }
  return widest;
}

inline float height_above(const Corner& face, Vec point) {
  return dot(face.normal, point - face.point);
}

inline FaceGap widest_gap(const Piece& piece, Vec point) {
  FaceGap widest;
  for (int face = 0; face < piece.count; ++face) {
    const float gap = height_above(piece.corners[face], point);
    if (gap > widest.gap) widest = {face, gap};
  }
  return widest;
}

/// The corner whose `member` lies furthest against `direction`.
inline int lowest_along(const Piece& piece, Vec direction, Vec Corner::*member = &Corner::point) {
  int lowest = 0;
  float least = infinity;
  for (int corner = 0; corner < piece.count; ++corner) {
    const float height = dot(direction, piece.corners[corner].*member);
    lowest = height < least ? corner : lowest;
    least = std::min(least, height);
  }
  return lowest;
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
