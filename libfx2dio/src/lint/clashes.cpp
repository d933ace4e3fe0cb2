#include "lint/clashes.hpp"

#include <algorithm>

#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "scene/contact_rules.hpp"
#include "scene/disjoint_sets.hpp"

namespace fx2dio::linting {
namespace {

/// Of the thinner body that can move. Past half, which side it comes out on is a matter of chance.
constexpr double deep_share = 0.5;
constexpr double unseen_depth = 0.02;  // m
/// These keep the work linear when everything lies in one heap, which is then reported in part.
constexpr std::size_t pairs_per_solid = 64;
constexpr std::size_t pairs_in_any_case = 1'000'000;
constexpr std::size_t most_vertices = 64;

struct Solid {
  int body;
  const Collider* collider;
};

/// The shorter side of the box around its shapes, in its own frame.
double thickness_of(const Body& body) {
  Bounds bounds;
  for (const Collider& collider : body.colliders) bounds.include(bounds_of(collider.shape));
  return std::min(bounds.size().x, bounds.size().y);
}

bool is_rigid(const Joint& joint) {
  const auto* slider = std::get_if<Prismatic>(&joint.kind);
  return slider != nullptr ? slider->limit.enabled && slider->limit.lower == slider->limit.upper
                           : std::holds_alternative<Weld>(joint.kind);
}

/// Pieces that are locked together count as the thickest of them, and what cannot move as
/// unlimited.
std::vector<double> thicknesses_of(const Scene& scene) {
  DisjointSets wholes(scene.bodies.size());
  for (const Joint& joint : scene.joints) {
    if (is_rigid(joint)) wholes.join(joint.body_a, joint.body_b);
  }
  std::vector<double> thicknesses(scene.bodies.size());
  for (std::size_t i = 0; i < thicknesses.size(); ++i) {
    const Body& body = scene.bodies[i];
    double& whole = thicknesses[wholes.leader(i)];
    whole = inverse_mass(body) > 0 ? std::max(whole, thickness_of(body)) : unlimited;
  }
  for (std::size_t i = 0; i < thicknesses.size(); ++i)
    thicknesses[i] = thicknesses[wholes.leader(i)];
  return thicknesses;
}

/// No overlap of two shapes is deeper than that of their boxes.
double overlap_of(const Bounds& a, const Bounds& b) {
  return std::min(
      {a.upper.x - b.lower.x, b.upper.x - a.lower.x, a.upper.y - b.lower.y, b.upper.y - a.lower.y});
}

class ClashFinder {
 public:
  explicit ClashFinder(const Scene& scene)
      : scene_(scene),
        jointed_(scene),
        thicknesses_(thicknesses_of(scene)),
        buried_(scene.bodies.size()),
        crushed_(scene.bodies.size()) {
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) add(scene.bodies[i], i);
  }

  Clashes run() {
    std::size_t budget = std::max(pairs_per_solid * solids_.size(), pairs_in_any_case);
    for_each_overlap(boxes_, [&](int a, int b) {
      if (solids_[a].body != solids_[b].body) {
        measure_depth(a, b);
        measure_load(a, b);
        measure_load(b, a);
      }
      return --budget > 0;
    });
    const auto unused = [](const Clash& clash) { return clash.body == no_index; };
    std::erase_if(buried_, unused);
    std::erase_if(crushed_, unused);
    return {std::move(buried_), std::move(crushed_)};
  }

 private:
  void add(const Body& body, int index) {
    if (!body.active) return;
    for (const Collider& collider : body.colliders) {
      if (collider.surface.sensor || is_line(collider.shape)) continue;
      if (Core(collider.shape).points().size() > most_vertices) continue;
      solids_.push_back({index, &collider});
      boxes_.push_back(bounds_of(collider.shape, body.pose).grown(unseen_depth / 2));
    }
  }

  Shape in_world(const Solid& solid) const {
    return transformed(solid.collider->shape, scene_.bodies[solid.body].pose);
  }

  /// Unlimited for two that do not collide.
  double gap_between(const Solid& a, const Solid& b) const {
    const bool collide = filters_collide(a.collider->filter, b.collider->filter) &&
                         !jointed_.contains(a.body, b.body);
    return collide ? separation(in_world(a), in_world(b)) : unlimited;
  }

  void measure_load(int lower, int upper) {
    const Solid& light = solids_[lower];
    const Solid& heavy = solids_[upper];
    const double ratio = mass_ratio(scene_.bodies[light.body], scene_.bodies[heavy.body]);
    if (ratio <= std::max(worst_mass_ratio, crushed_[light.body].size)) return;
    const Vec2 pull = gravity_share(scene_.bodies[heavy.body]) * scene_.gravity;
    if (dot(boxes_[lower].center() - boxes_[upper].center(), pull) <= 0) return;
    if (gap_between(light, heavy) < unseen_depth)
      crushed_[light.body] = {light.body, heavy.body, ratio};
  }

  void measure_depth(int first, int second) {
    Solid other = solids_[first];
    Solid solid = solids_[second];
    if (inverse_mass(scene_.bodies[solid.body]) == 0) std::swap(solid, other);
    if (inverse_mass(scene_.bodies[solid.body]) == 0) return;

    const double thickness = std::min(thicknesses_[solid.body], thicknesses_[other.body]);
    const double least = std::max({deep_share * thickness, unseen_depth, buried_[solid.body].size});
    if (overlap_of(boxes_[first], boxes_[second]) <= least) return;
    const double depth = -gap_between(solid, other);
    if (depth > least) buried_[solid.body] = {solid.body, other.body, depth};
  }

  const Scene& scene_;
  JointedPairs jointed_;
  std::vector<double> thicknesses_;
  std::vector<Solid> solids_;
  std::vector<Bounds> boxes_;  // one for each solid
  std::vector<Clash> buried_;
  std::vector<Clash> crushed_;
};

}  // namespace

double mass_ratio(const Body& light, const Body& heavy) {
  return inverse_mass(heavy) > 0 ? inverse_mass(light) / inverse_mass(heavy) : 0;
}

Clashes clashes_in(const Scene& scene) { return ClashFinder(scene).run(); }

}  // namespace fx2dio::linting
