#include "scene/solids.hpp"

#include <algorithm>

#include "geometry/box_tree.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio {
namespace {

constexpr std::size_t neighbours_per_solid = 64;  // on average
constexpr std::size_t neighbours_in_any_case = 25'000;

}  // namespace

Vec2 solid_size(const Body& body, double angle) {
  Bounds box;
  for (const Collider& collider : body.colliders) {
    if (!collider.surface.sensor) box.include(bounds_of(collider.shape, {{}, angle}));
  }
  return box.size();
}

double solid_width(const Body& body) {
  const Vec2 size = solid_size(body);
  return size == Vec2{} ? unlimited : std::min(size.x, size.y);
}

double restitution_of(const Body& body) {
  double most = 0;
  for (const Collider& collider : body.colliders) {
    if (!collider.surface.sensor) most = std::max(most, collider.surface.restitution);
  }
  return most;
}

double bounciest_terrain(const Scene& scene) {
  double most = 0;
  for (const Body& body : scene.bodies) {
    if (body.type != BodyType::dynamic) most = std::max(most, restitution_of(body));
  }
  return most;
}

Solids::Solids(const Scene& scene, const JointedPairs& jointed) : scene_(scene), jointed_(jointed) {
  for (int b = 0; b < std::ssize(scene.bodies); ++b) {
    const Body& body = scene.bodies[b];
    for (int c = 0; body.active && c < std::ssize(body.colliders); ++c) {
      if (body.colliders[c].surface.sensor) continue;
      solids_.push_back(
          {{b, c}, body.type == BodyType::dynamic, bounds_of(body.colliders[c].shape, body.pose)});
    }
  }
}

bool Solids::can_collide(const Solid& a, const Solid& b) const {
  return (a.moves || b.moves) && a.ref.body != b.ref.body &&
         filters_collide(collider(a).filter, collider(b).filter) &&
         !jointed_.contains(a.ref.body, b.ref.body);
}

double Solids::gap_between(const Solid& a, const Solid& b) const {
  const Pose b_in_a = to_local(scene_.bodies[a.ref.body].pose, scene_.bodies[b.ref.body].pose);
  return separation(collider(a).shape, transformed(collider(b).shape, b_in_a));
}

void Solids::for_each_near(const std::function<Bounds(const Solid&)>& reach_of,
                           const Visit& visit) const {
  if (std::ranges::none_of(solids_, &Solid::moves)) return;
  std::vector<Bounds> reaches(solids_.size());
  std::ranges::transform(solids_, reaches.begin(), reach_of);
  const BoxTree tree(reaches);
  std::size_t budget = neighbours_per_solid * solids_.size() + neighbours_in_any_case;
  // Only what moves looks around, so that terrain of many pieces does not use up the budget.
  for (int mover = 0; mover < std::ssize(solids_) && budget > 0; ++mover) {
    if (!solids_[mover].moves) continue;
    tree.for_each_within(reaches[mover], [&](int other) {
      const bool seen = solids_[other].moves && other <= mover;
      if (!seen && can_collide(solids_[mover], solids_[other])) {
        visit(solids_[std::min(mover, other)], solids_[std::max(mover, other)]);
      }
      return --budget > 0;
    });
  }
}

void Solids::for_each_near(double gap, const Visit& visit) const {
  for_each_near([gap](const Solid& solid) { return solid.bounds.grown(gap / 2); }, visit);
}

}  // namespace fx2dio
