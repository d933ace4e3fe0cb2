#include "solver/collision/ray_cast.hpp"

#include "solver/collision/features.hpp"

namespace fx2dio::solver {
namespace {

struct Entry {
  float fraction = infinity;
  Vec normal;
};

Entry into_circle(const Segment& ray, Vec center, float radius) {
  const Vec span = ray.to - ray.from;
  const float per_square = reciprocal(dot(span, span));
  const float nearest = dot(center - ray.from, span) * per_square;
  const Vec miss = ray.at(nearest) - center;
  const float inside = radius * radius - dot(miss, miss);
  if (inside < 0) return {};
  const float fraction = nearest - std::sqrt(inside * per_square);
  return fraction < 0 ? Entry{} : Entry{fraction, normalized(ray.at(fraction) - center)};
}

Entry into_face(const Segment& ray, const Piece& piece, int face, float radius) {
  const Vec normal = piece.corners[face].normal;
  const Vec span = ray.to - ray.from;
  const float height = height_above(piece.corners[face], ray.from) - radius;
  const float descent = -dot(normal, span);
  if (height < 0 || descent <= 0) return {};
  // Neighbouring faces judge their shared corner alike, so no ray slips between them.
  const Segment ends = face_of(piece, face);
  const Vec start = ray.from - radius * normal;
  if (cross(span, ends.from - start) < 0 || cross(span, ends.to - start) > 0) return {};
  return {height / descent, normal};
}

bool starts_in_rounding(const Segment& ray, const Piece& piece, float radius) {
  const FaceGap widest = widest_gap(piece, ray.from);
  if (piece.count > 2 && widest.gap <= 0) return true;
  const Segment face = face_of(piece, widest.face);
  return length(face.at(face.share_nearest(ray.from)) - ray.from) < radius;
}

Entry into_piece(const Segment& ray, const Piece& piece) {
  const float radius = piece.radius - piece.skin;
  Entry first;
  if (radius > 0 && starts_in_rounding(ray, piece, radius)) return first;
  const auto consider = [&](const Entry& entry) {
    if (entry.fraction < first.fraction) first = entry;
  };
  for (int face = 0; face < (piece.one_sided ? 1 : piece.count); ++face) {
    consider(into_face(ray, piece, face, radius));
    if (radius > 0) consider(into_circle(ray, piece.point(face), radius));
  }
  return first;
}

}  // namespace

std::optional<RayHit> cast_ray(const Ray& ray, const Bodies& bodies, const Pieces& pieces,
                               const BroadPhase& broad_phase) {
  const Segment path{narrowed(ray.from), narrowed(ray.to)};
  const Vec across = left_of(path.to - path.from);
  const auto box_up_to = [&](Vec end) { return merged({path.from, path.from}, {end, end}); };
  Box reach = box_up_to(path.to);
  Entry nearest{.fraction = 1};
  int struck = pieces.size();

  const auto enters = [&](const Box& box) {
    const Vec half = 0.5F * (box.upper - box.lower);
    return overlap(box, reach) && std::abs(dot(across, box.lower + half - path.from)) <=
                                      std::abs(across.x) * half.x + std::abs(across.y) * half.y;
  };
  const auto visit = [&](int index) {
    const Piece& piece = pieces[index];
    if (pieces.material(piece).surface.sensor) return;
    const Frame frame = piece.placed(bodies.frames[piece.body]);
    const Entry entry = into_piece({to_local(frame, path.from), to_local(frame, path.to)}, piece);
    if (!(std::pair(entry.fraction, index) < std::pair(nearest.fraction, struck))) return;
    nearest = {entry.fraction, rotate(frame.turn, entry.normal)};
    struck = index;
    reach = box_up_to(path.at(entry.fraction));
  };
  broad_phase.fixed_tree().search(enters, visit);
  broad_phase.moving_tree().search(enters, visit);

  if (struck == pieces.size()) return std::nullopt;
  return RayHit{pieces.material(pieces[struck]).collider,
                ray.from + nearest.fraction * (ray.to - ray.from), widened(nearest.normal),
                nearest.fraction};
}

}  // namespace fx2dio::solver
