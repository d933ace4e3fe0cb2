#include "lint/clashes.hpp"

#include <algorithm>

#include "geometry/shapes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/solids.hpp"

namespace fx2dio::linting {
namespace {

/// Of the thinner body that can move. Past half, which side it comes out on is a matter of chance.
constexpr double deep_share = 0.5;
constexpr double unseen_depth = 0.02;  // m
/// Measuring two shapes takes the product of their vertices.
constexpr std::size_t most_vertices = 64;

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
  for (std::size_t i = 0; i < thicknesses.size(); ++i) {
    thicknesses[i] = thicknesses[wholes.leader(i)];
  }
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
        solids_(scene, jointed_),
        thicknesses_(thicknesses_of(scene)),
        buried_(scene.bodies.size()),
        crushed_(scene.bodies.size()) {}

  Clashes run() {
    solids_.for_each_near(unseen_depth, [&](const Solid& a, const Solid& b) {
      if (!is_measured(a) || !is_measured(b)) return;
      if (yields(b)) {
        measure_depth(b, a);
      } else if (yields(a)) {
        measure_depth(a, b);
      }
      measure_load(a, b);
      measure_load(b, a);
    });
    const auto unused = [](const Clash& clash) { return clash.body == no_index; };
    std::erase_if(buried_, unused);
    std::erase_if(crushed_, unused);
    return {std::move(buried_), std::move(crushed_)};
  }

 private:
  const Body& body_of(const Solid& solid) const { return scene_.bodies[solid.ref.body]; }
  bool yields(const Solid& solid) const { return inverse_mass(body_of(solid)) > 0; }

  bool is_measured(const Solid& solid) const {
    const Shape& shape = solids_.collider(solid).shape;
    return !is_line(shape) && Core(shape).points().size() <= most_vertices;
  }

  void measure_load(const Solid& light, const Solid& heavy) {
    Clash& worst = crushed_[light.ref.body];
    const double ratio = mass_ratio(body_of(light), body_of(heavy));
    if (ratio <= std::max(worst_mass_ratio, worst.size)) return;
    const Vec2 pull = gravity_share(body_of(heavy)) * scene_.gravity;
    if (dot(light.bounds.center() - heavy.bounds.center(), pull) <= 0) return;
    if (solids_.gap_between(light, heavy) >= unseen_depth) return;
    worst = {light.ref.body, heavy.ref.body, ratio};
  }

  void measure_depth(const Solid& solid, const Solid& other) {
    Clash& worst = buried_[solid.ref.body];
    const double thickness = std::min(thicknesses_[solid.ref.body], thicknesses_[other.ref.body]);
    const double least = std::max({deep_share * thickness, unseen_depth, worst.size});
    if (overlap_of(solid.bounds, other.bounds) <= least) return;
    const double depth = -solids_.gap_between(solid, other);
    if (depth > least) worst = {solid.ref.body, other.ref.body, depth};
  }

  const Scene& scene_;
  JointedPairs jointed_;
  Solids solids_;
  std::vector<double> thicknesses_;
  std::vector<Clash> buried_;
  std::vector<Clash> crushed_;
};

}  // namespace

double mass_ratio(const Body& light, const Body& heavy) {
  return inverse_mass(heavy) > 0 ? inverse_mass(light) / inverse_mass(heavy) : 0;
}

Clashes clashes_in(const Scene& scene) { return ClashFinder(scene).run(); }

}  // namespace fx2dio::linting
