#include "solver/xpbd/overlap.hpp"

#include "solver/collision/manifold.hpp"

namespace fx2dio::solver {
namespace {

constexpr float merging_distance = 0.01F;  // m; closer points count as one
// The second polygon's face is used only when it is shallower by this share and this much more.
constexpr float face_preference = 0.005F;
constexpr float least_preference = 1e-6F;  // m

Overlap apart(float gap) { return {.depth = -std::max(gap, 0.0F)}; }

Overlap at_points(Vec normal, Vec first, Vec second, float depth) {
  const Vec between = second - first;
  const bool distinct = dot(between, between) >= merging_distance * merging_distance;
  return {normal, {first, second}, distinct ? 2 : 1, depth};
}

Overlap turned_round(Overlap overlap, const Frame& b_in_a) {
  overlap.normal = -rotate(b_in_a.turn, overlap.normal);
  for (Vec& point : overlap.points) point = to_world(b_in_a, point);
  return overlap;
}

/// The exact answer, for when no quirk calls for a cruder one.
Overlap from_manifold(const Piece& a, const Piece& b, const Frame& b_in_a) {
  const Manifold manifold = manifold_of(a, b, b_in_a);
  if (manifold.count == 0) return apart(manifold.leeway);
  const Frame other = manifold.flipped ? inverse(b_in_a) : b_in_a;
  const Vec first = to_world(other, manifold.points[0]);
  const Vec last = to_world(other, manifold.points[manifold.count - 1]);
  const auto [face_normal, anchor] = manifold.face;
  const Vec normal = face_normal == Vec{} ? normalized(first - anchor) : face_normal;
  const float height = std::min(dot(normal, first - anchor), dot(normal, last - anchor));
  const Vec back = (manifold.flipped ? a : b).radius * normal;
  const Overlap overlap =
      at_points(normal, first - back, last - back, a.radius + b.radius - height);
  return manifold.flipped ? turned_round(overlap, b_in_a) : overlap;
}

Overlap between_rounds(Vec on_a, float radius_a, Vec on_b, float radius_b, Vec fallback) {
  const float distance = length(on_b - on_a);
  const float depth = radius_a + radius_b - distance;
  if (depth <= 0) return apart(-depth);
  const Vec normal = distance > tiny_distance ? (1 / distance) * (on_b - on_a) : fallback;
  return {normal, {on_a + (radius_a - 0.5F * depth) * normal}, 1, depth};
}

/// Circles, capsules and segments meet where their cores come closest.
Overlap between_thin_cores(const Piece& a, const Piece& b, const Frame& b_in_a) {
  if (a.form == Form::circle)
    return between_rounds(a.point(0), a.radius, to_world(b_in_a, b.point(0)), b.radius, {1, 0});
  const Approach nearest = closest_approach(face_of(a, 0), to_world(b_in_a, face_of(b, 0)));
  const Overlap overlap =
      between_rounds(nearest.on_a, a.radius, nearest.on_b, b.radius, a.corners[0].normal);
  if (overlap.count == 0) return overlap;
  const bool behind = a.one_sided && height_above(a.corners[0], nearest.on_b) < 0;
  return behind || belongs_to_neighbour(a, nearest.share_a, nearest.on_b) ? apart(0) : overlap;
}

Overlap polygon_and_disc(const Piece& polygon, Vec center, float radius, const Quirks& quirks) {
  const auto [face, height] = widest_gap(polygon, center);
  const float radii = polygon.radius + radius;
  if (height >= radii) return apart(height - radii);
  const Segment side = face_of(polygon, face);
  const float share = side.share_nearest(center);
  const Vec nearest = side.at(share);
  Vec normal = polygon.corners[face].normal;
  float distance = quirks.round_shapes_meet_boundaries_only ? std::abs(height) : height;
  if (is_end(share) && height > tiny_distance) {
    distance = length(center - nearest);
    normal = (1 / distance) * (center - nearest);
  }
  if (distance >= radii) return apart(distance - radii);
  return {normal, {nearest + polygon.radius * normal}, 1, radii - distance};
}

Vec nearest_to_outline(const Piece& polygon, const Segment& core) {
  Vec best = core.from;
  float least = infinity;
  for (int face = 0; face < polygon.count; ++face) {
    const Approach nearest = closest_approach(core, face_of(polygon, face));
    const Vec between = nearest.on_b - nearest.on_a;
    if (dot(between, between) < least) best = nearest.on_a;
    least = std::min(least, dot(between, between));
  }
  return best;
}

/// The two deepest corners behind the line that lie over the segment.
Overlap segment_and_corners(const Piece& segment, const Piece& polygon, const Frame& b_in_a) {
  const float middle = height_above(segment.corners[0], to_world(b_in_a, polygon.middle));
  if (segment.one_sided && middle < 0) return apart(-middle);
  const int side = middle < 0 ? 1 : 0;
  const Corner& face = segment.corners[side];
  const Vec tangent = left_of(face.normal);
  const float span = dot(tangent, segment.point(1 - side) - face.point);

  std::array<float, 2> depths{};
  std::array<Vec, 2> points;
  int found = 0;
  float gap = std::abs(middle);
  for (int corner = polygon.count - 1; corner >= 0; --corner) {
    const Vec point = to_world(b_in_a, polygon.point(corner)) - face.point;
    const float depth = polygon.radius + segment.radius - dot(face.normal, point);
    const float along = dot(tangent, point);
    const float outside = std::max(-along, along - span);
    gap = std::min(gap, std::max(-depth, outside));
    if (depth <= 0 || outside > 0) continue;
    const int slot = found < 2 ? found++ : (depths[0] < depths[1] ? 0 : 1);
    if (depth <= depths[slot]) continue;
    depths[slot] = depth;
    points[slot] = face.point + along * tangent;
  }
  if (found == 0) return apart(gap);
  return at_points(face.normal, points[0], points[found - 1], std::max(depths[0], depths[1]));
}

/// The points lie on the face of `a`: under the deepest corner of `b`, and under the far end of
/// its flatter side or where that side leaves `a`.
Overlap on_face(const Piece& a, FaceGap gap, const Piece& b, const Frame& b_in_a) {
  const Corner& base = a.corners[gap.face];
  const Vec direction = unrotate(b_in_a.turn, base.normal);
  const Segment side = to_world(b_in_a, face_of(b, face_against(b, direction)));
  const bool falls = dot(base.normal, side.to) < dot(base.normal, side.from);
  const Vec first = (falls ? side.to : side.from) - base.point;
  Vec second = (falls ? side.from : side.to) - base.point;
  const float low = dot(base.normal, first);
  const float high = dot(base.normal, second);
  if (low <= 0 && high > 0) second = lerp(first, second, low / (low - high));

  const Vec tangent = left_of(base.normal);
  const float span = dot(tangent, a.point(a.next(gap.face)) - base.point);
  const auto on_base = [&](Vec point) {
    const float along = std::max(std::min(dot(tangent, point), span), 0.0F);
    return base.point + along * tangent - b.radius * base.normal;
  };
  return at_points(base.normal, on_base(first), on_base(second), a.radius + b.radius - gap.gap);
}

Overlap between_polygons(const Piece& a, const Piece& b, const Frame& b_in_a) {
  const float radii = a.radius + b.radius;
  const FaceGap of_a = widest_gap(a, b, b_in_a);
  if (of_a.gap >= radii) return apart(of_a.gap - radii);
  const Frame a_in_b = inverse(b_in_a);
  const FaceGap of_b = widest_gap(b, a, a_in_b);
  if (of_b.gap >= radii) return apart(of_b.gap - radii);
  if (of_b.gap > of_a.gap + face_preference * (radii - of_a.gap) + least_preference)
    return turned_round(on_face(b, of_b, a, a_in_b), b_in_a);
  return on_face(a, of_a, b, b_in_a);
}

}  // namespace

[[gnu::flatten]] Overlap overlap_of(const Piece& a, const Piece& b, const Frame& b_in_a,
                                    const Quirks& quirks) {
  if (b.form == Form::polygon) {
    if (a.form == Form::polygon) return between_polygons(a, b, b_in_a);
    return quirks.lines_meet_vertices_only ? segment_and_corners(a, b, b_in_a)
                                           : from_manifold(a, b, b_in_a);
  }
  if (b.form == Form::capsule && !quirks.capsules_touch_once) return from_manifold(a, b, b_in_a);
  if (a.form != Form::polygon) return between_thin_cores(a, b, b_in_a);
  const Vec center = b.form == Form::circle
                         ? to_world(b_in_a, b.point(0))
                         : nearest_to_outline(a, to_world(b_in_a, face_of(b, 0)));
  return polygon_and_disc(a, center, b.radius, quirks);
}

}  // namespace fx2dio::solver
