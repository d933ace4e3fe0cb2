#include "solver/collision/manifold.hpp"

namespace fx2dio::solver {
namespace {

// The second piece's face is used only when it is clearly better, so the choice does not flicker.
constexpr float face_preference = 0.1F * linear_slop;  // m
constexpr float segment_preference = 0.001F;           // m
// How far, in cosine, a normal may lean past a neighbouring segment's.
constexpr float normal_slack = 0.035F;

Manifold apart(float gap) { return {.gap = std::max(gap, 0.0F), .leeway = std::max(gap, 0.0F)}; }

bool is_rounded(const Piece& a, const Piece& b) { return a.radius > a.skin || b.radius > b.skin; }

Manifold single(Contact::Face face, Vec point, float gap) {
  if (gap > 0) return apart(gap);
  return {.face = face, .points = {point}, .count = 1, .gap = gap, .leeway = -gap};
}

/// Between a point of each core.
Manifold rounded(Vec on_a, Vec on_b, const Frame& b_in_a, float radius) {
  return single({.anchor = on_a}, on_b, length(to_world(b_in_a, on_b) - on_a) - radius);
}

Manifold against_circle(const Piece& a, const Piece& circle, const Frame& b_in_a) {
  const float radius = a.radius + circle.radius;
  const Vec center = to_world(b_in_a, circle.point(0));
  const auto [face, height] = widest_gap(a, center);
  if (height > radius) return apart(height - radius);
  if (a.one_sided && face != 0) return apart(height);

  const Segment line = face_of(a, a.count == 2 ? 0 : face);
  const float share = line.share_nearest(center);
  if (!is_end(share) || (a.count > 2 && height <= 0))
    return single({a.corners[face].normal, line.from}, circle.point(0), height - radius);
  const Manifold manifold = rounded(line.at(share), circle.point(0), b_in_a, radius);
  return manifold.count > 0 && belongs_to_neighbour(a, share, center) ? apart(0) : manifold;
}

/// The part of the facing side of `b` that lies over a face of `a`.
Manifold clipped(const Piece& a, int face, const Piece& b, const Frame& b_in_a) {
  const bool has_segment = a.form == Form::segment || b.form == Form::segment;
  const float overhang = (has_segment ? 0 : a.skin + b.skin) + (is_rounded(a, b) ? linear_slop : 0);
  const Corner& base = a.corners[face];
  const int side = face_against(b, unrotate(b_in_a.turn, base.normal));
  const Segment own = face_of(b, side);
  const Segment seen = to_world(b_in_a, own);

  // The facing side runs against the face's direction.
  const Vec tangent = left_of(base.normal);
  const float upper = dot(tangent, a.point(a.next(face)) - base.point) + overhang;
  const float start = dot(tangent, seen.from - base.point);
  const float end = dot(tangent, seen.to - base.point);
  // Beside a segment's end, a neighbour takes over. Hulls that no face parts must touch somewhere.
  if (has_segment && (start < -overhang || end > upper)) return apart(0);
  const float per_length = reciprocal(start - end);
  const std::array shares{std::clamp((start - upper) * per_length, 0.0F, 1.0F),
                          1 - std::clamp((-overhang - end) * per_length, 0.0F, 1.0F)};

  const float radius = a.radius + b.radius;
  const float first_gap = height_above(base, seen.at(shares[0])) - radius;
  const float second_gap = height_above(base, seen.at(shares[1])) - radius;
  const float gap = std::min(first_gap, second_gap);
  if (gap > 0) return apart(0);
  const std::uint32_t feature = (static_cast<std::uint32_t>(face) << 16) + 2 * side;
  const bool has_first = first_gap <= 0;
  return {.face = {base.normal, base.point},
          .points = {own.at(has_first ? shares[0] : shares[1]), own.at(shares[1])},
          .features = {has_first ? feature : feature + 1, feature + 1},
          .count = has_first && second_gap <= 0 ? 2 : 1,
          .gap = gap,
          .leeway = std::min(std::abs(first_gap), std::abs(second_gap))};
}

/// Two rounded corners meet along the line between them, which is no face's normal.
std::optional<Manifold> corner_to_corner(const Piece& a, int face, const Piece& b,
                                         const Frame& b_in_a) {
  const Vec direction = unrotate(b_in_a.turn, a.corners[face].normal);
  const Segment side = face_of(b, face_against(b, direction));
  const Approach nearest = closest_approach(face_of(a, face), to_world(b_in_a, side));
  if (!is_end(nearest.share_a) || !is_end(nearest.share_b)) return std::nullopt;
  const Vec between = nearest.on_b - nearest.on_a;
  if (std::abs(cross(a.corners[face].normal, between)) < linear_slop) return std::nullopt;
  Manifold manifold = rounded(nearest.on_a, side.at(nearest.share_b), b_in_a, a.radius + b.radius);
  if (manifold.count == 0) manifold.leeway = 0;
  return manifold;
}

Manifold on_face(const Piece& a, FaceGap gap, const Piece& b, const Frame& b_in_a) {
  if (is_rounded(a, b) && gap.gap > -face_preference) {
    if (const auto manifold = corner_to_corner(a, gap.face, b, b_in_a)) return *manifold;
  }
  return clipped(a, gap.face, b, b_in_a);
}

Manifold on_second_face(const Piece& a, const Piece& b, FaceGap gap, const Frame& a_in_b) {
  Manifold manifold = on_face(b, gap, a, a_in_b);
  manifold.flipped = true;
  return manifold;
}

Manifold between_hulls(const Piece& a, const Piece& b, const Frame& b_in_a) {
  const float radius = a.radius + b.radius;
  const FaceGap of_a = widest_gap(a, b, b_in_a);
  if (of_a.gap > radius) return apart(of_a.gap - radius);
  const Frame a_in_b = inverse(b_in_a);
  const FaceGap of_b = widest_gap(b, a, a_in_b);
  if (of_b.gap > radius) return apart(of_b.gap - radius);
  return of_b.gap > of_a.gap + face_preference ? on_second_face(a, b, of_b, a_in_b)
                                               : on_face(a, of_a, b, b_in_a);
}

/// Whether the line bends away from the segment's first face at that end.
bool is_crest(const Piece& segment, int end) {
  return height_above(segment.corners[0], segment.ghost(end).point) <= 0;
}

/// The face of a segment on whose side a point lies, judged by the whole line through its ghosts.
int side_facing(const Piece& segment, Vec point) {
  bool in_front = height_above(segment.corners[0], point) >= 0;
  if (segment.one_sided) return in_front ? 0 : 1;
  bool over_crest = false;
  for (int end = 0; end < 2; ++end) {
    if (!segment.has_ghost[end]) continue;
    const bool over_neighbour = height_above(segment.ghost(end), point) >= 0;
    if (is_crest(segment, end)) {
      over_crest = over_crest || over_neighbour;
    } else {
      in_front = in_front && over_neighbour;
    }
  }
  return in_front || over_crest ? 0 : 1;
}

/// Whether a body could be pushed this way by the line as a whole, and not only by a join in it.
bool admits(const Piece& segment, int side, Vec normal) {
  const int end = cross(segment.corners[0].normal, normal) >= 0 ? 1 : 0;
  if (!segment.has_ghost[end]) return true;
  const bool bends_away = is_crest(segment, end) == (side == 0);
  const float limit = bends_away ? dot(segment.ghost(end).normal, segment.corners[0].normal) : 1;
  return dot(normal, segment.corners[side].normal) >= limit - normal_slack;
}

Manifold against_segment(const Piece& segment, const Piece& b, const Frame& b_in_a) {
  const float radius = segment.radius + b.radius;
  const Vec middle = to_world(b_in_a, b.middle);
  const int side = side_facing(segment, middle);
  const Corner& face = segment.corners[side];
  if (segment.one_sided && side != 0) return apart(height_above(face, middle));

  const FaceGap own{side, height_above(face, b_in_a.position) +
                              lowest_along(b, unrotate(b_in_a.turn, face.normal))};
  if (own.gap > radius) return apart(own.gap - radius);

  const Frame a_in_b = inverse(b_in_a);
  const Segment ends = to_world(a_in_b, face_of(segment, 0));
  FaceGap other;
  for (int index = 0; index < b.count; ++index) {
    const Corner& corner = b.corners[index];
    const float gap = std::min(height_above(corner, ends.from), height_above(corner, ends.to));
    if (gap > radius) return apart(gap - radius);
    if (gap > other.gap && admits(segment, side, -rotate(b_in_a.turn, corner.normal)))
      other = {index, gap};
  }
  return other.gap > own.gap + segment_preference ? on_second_face(segment, b, other, a_in_b)
                                                  : on_face(segment, own, b, b_in_a);
}

}  // namespace

[[gnu::flatten]] Manifold manifold_of(const Piece& a, const Piece& b, const Frame& b_in_a) {
  if (a.form == Form::circle) return rounded(a.point(0), b.point(0), b_in_a, a.radius + b.radius);
  if (b.form == Form::circle) return against_circle(a, b, b_in_a);
  return a.form == Form::segment ? against_segment(a, b, b_in_a) : between_hulls(a, b, b_in_a);
}

void adopt(Contact& contact, const Manifold& manifold, const Piece& a, const Piece& b) {
  const Piece& owner = manifold.flipped ? b : a;
  const Piece& other = manifold.flipped ? a : b;

  const bool same_face = contact.body_a == owner.body;
  const auto keep = [&](int point, const std::array<float, 2>& old) {
    const std::uint32_t feature = manifold.features[point];
    if (!same_face || point >= manifold.count) return 0.0F;
    if (feature == contact.features[0]) return old[0];
    return feature == contact.features[1] && contact.extent.count > 1 ? old[1] : 0.0F;
  };
  const auto& [normal, tangent] = contact.impulses;
  contact.impulses = {{keep(0, normal), keep(1, normal)}, {keep(0, tangent), keep(1, tangent)}};
  contact.face = manifold.face;
  contact.points = {manifold.points[0], manifold.points[1]};
  contact.extent = {owner.radius, other.radius, static_cast<float>(manifold.count)};

  contact.body_a = owner.body;
  contact.body_b = other.body;
  contact.features = manifold.features;
}

}  // namespace fx2dio::solver
