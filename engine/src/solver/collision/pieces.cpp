#include "solver/collision/pieces.hpp"

#include <span>

namespace fx2dio::solver {
namespace {

Vec outward_normal(Vec from, Vec to) { return normalized(left_of(from - to)); }

FaceGroup face_group(const Piece& piece, int first) {
  FaceGroup group{};
  for (int lane = 0; lane < FaceGroup::size; ++lane) {
    const Corner& corner = piece.corners[std::min(first + lane, piece.count - 1)];
    group.normal_x[lane] = corner.normal.x;
    group.normal_y[lane] = corner.normal.y;
    group.offset[lane] = dot(corner.normal, corner.point);
  }
  return group;
}

}  // namespace

/// Cuts one collider into pieces.
class Pieces::Cutter {
 public:
  Cutter(Pieces& out, const Piece& blank, Vec2 zero) : out_(out), blank_(blank), zero_(zero) {}

  void operator()(const Circle& circle) { add(Form::circle, {{circle.center}}, circle.radius); }
  void operator()(const Capsule& capsule) {
    if (local(capsule.a) == local(capsule.b)) return (*this)(Circle{capsule.a, capsule.radius});
    add(Form::capsule, {{capsule.a, capsule.b}}, capsule.radius);
  }
  void operator()(const Polygon& polygon) {
    if (!polygon.vertices.empty()) add(Form::polygon, polygon.vertices, polygon.radius);
  }
  void operator()(const Edge& edge) { add_segment(edge.a, edge.b, edge.ghosts); }
  void operator()(const Chain& chain) {
    blank_.chained = true;
    blank_.one_sided = chain.facing != Facing::both;
    const std::vector<Vec2>& points = chain.points;
    Ghosts ends = chain.ghosts;
    if (chain.is_loop() && !ends.before) ends.before = points[points.size() - 2];
    if (chain.is_loop() && !ends.after) ends.after = points[1];
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      const auto before = i > 0 ? points[i - 1] : ends.before;
      const auto after = i + 2 < points.size() ? points[i + 2] : ends.after;
      if (chain.facing == Facing::left) {
        add_segment(points[i + 1], points[i], {after, before});
      } else {
        add_segment(points[i], points[i + 1], {before, after});
      }
    }
  }

 private:
  Vec local(Vec2 point) const { return narrowed(point - zero_); }

  Piece& add(Form form, std::span<const Vec2> points, double radius) {
    Piece& piece = out_.pieces_.emplace_back(blank_);
    piece.form = form;
    if (form == Form::circle || form == Form::capsule) piece.skin = 0;
    piece.radius = static_cast<float>(radius) + piece.skin;
    float farthest = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec point = local(points[i]);
      const Vec following = local(points[i + 1 < points.size() ? i + 1 : 0]);
      const bool last_chance = i + 1 == points.size() && piece.count == 0;
      if (point == following && !last_chance) continue;
      out_.corners_.push_back({point, outward_normal(point, following)});
      ++piece.count;
      piece.middle += point;
      farthest = std::max(farthest, dot(point, point));
    }
    piece.middle = (1.0F / piece.count) * piece.middle;
    piece.reach = std::sqrt(farthest);
    if (piece.count == 1) piece.form = Form::circle;
    return piece;
  }

  void add_segment(Vec2 from, Vec2 to, const Ghosts& ghosts) {
    if (local(from) == local(to)) return;
    const Vec before = local(ghosts.before.value_or(from));
    const Vec after = local(ghosts.after.value_or(to));
    add(Form::segment, {{from, to}}, 0).has_ghost = {before != local(from), after != local(to)};
    out_.corners_.push_back({before, outward_normal(before, local(from))});
    out_.corners_.push_back({after, outward_normal(local(to), after)});
  }

  Pieces& out_;
  Piece blank_;
  Vec2 zero_;
};

Pieces::Pieces(const Scene& scene, const Bodies& bodies) : reaches_(bodies.traits.size()) {
  const bool offsets_stay =
      scene.rules.method == Method::xpbd && scene.rules.quirks.offsets_ignore_rotation;
  std::size_t colliders = 0;
  for (const Body& body : scene.bodies) colliders += body.colliders.size();
  materials_.reserve(colliders);
  pieces_.reserve(colliders);
  corners_.reserve(4 * colliders);

  for (int body = 0; body < bodies.ground; ++body) {
    firsts_.push_back(size());
    if (!scene.bodies[body].active) continue;
    int index = 0;
    for (const Collider& collider : scene.bodies[body].colliders) {
      const Vec2 pivot = offsets_stay ? collider.placement.pose.position : Vec2{};
      const Piece blank{.skin = static_cast<float>(scene.rules.skin),
                        .offset = rotate(bodies.frames[body].turn, narrowed(pivot)),
                        .body = body,
                        .material = static_cast<int>(materials_.size())};
      materials_.push_back({{body, index++}, collider.surface, collider.filter});
      std::visit(Cutter(*this, blank, pivot + widened(bodies.traits[body].center)), collider.shape);
    }
  }
  firsts_.push_back(size());
  finish();
}

// Points each piece at its corners and faces, now that their storage will not move.
void Pieces::finish() {
  std::size_t groups = 0;
  for (const Piece& piece : pieces_) groups += (piece.count - 1) / FaceGroup::size + 1;
  faces_.reserve(groups);

  const Corner* corners = corners_.data();
  for (Piece& piece : pieces_) {
    piece.corners = corners;
    corners += piece.count + (piece.form == Form::segment ? piece.has_ghost.size() : 0);
    piece.faces = faces_.data() + faces_.size();
    for (int first = 0; first < piece.count; first += FaceGroup::size)
      faces_.push_back(face_group(piece, first));
    reaches_[piece.body] = std::max(reaches_[piece.body], piece.reach);
  }
}

}  // namespace fx2dio::solver
