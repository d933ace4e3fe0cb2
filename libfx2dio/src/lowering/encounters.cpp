#include "lowering/encounters.hpp"

#include <algorithm>
#include <map>

#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "scene/contact_rules.hpp"

namespace fx2dio {
namespace {

constexpr double touching_gap = 0.03;        // m
constexpr double fall_looked_at = 12;        // m
constexpr std::size_t few_bodies = 400;      // above this, only what starts close is looked for
constexpr std::size_t pairs_per_solid = 24;  // on average
constexpr std::size_t classes_sampled = 4;
constexpr double sampled_likelihood = 0.04;

struct Solid {
  ColliderRef ref;
  bool moves;
  Bounds bounds;
};

/// For a pair that starts apart. Of two things that fall together, neither is in the other's way.
double chance_of_meeting(const Solid& a, const Solid& b) { return a.moves && b.moves ? 0.1 : 0.5; }

class Finder {
 public:
  explicit Finder(const Scene& scene) : scene_(scene), jointed_(scene) {
    for (int b = 0; b < std::ssize(scene.bodies); ++b) {
      const Body& body = scene.bodies[b];
      for (int c = 0; body.active && c < std::ssize(body.colliders); ++c) {
        if (body.colliders[c].surface.sensor) continue;
        solids_.push_back({{b, c},
                           body.type == BodyType::dynamic,
                           bounds_of(body.colliders[c].shape, body.pose)});
      }
    }
  }

  std::vector<Encounter> run() {
    find_nearby();
    sample_classes();
    return std::move(found_);
  }

 private:
  bool can_collide(const Solid& a, const Solid& b) const {
    return (a.moves || b.moves) && a.ref.body != b.ref.body &&
           filters_collide(collider_at(scene_, a.ref).filter, collider_at(scene_, b.ref).filter) &&
           !jointed_.contains(a.ref.body, b.ref.body);
  }

  double gap_between(const Solid& a, const Solid& b) const {
    const Pose b_in_a = to_local(scene_.bodies[a.ref.body].pose, scene_.bodies[b.ref.body].pose);
    return separation(collider_at(scene_, a.ref).shape,
                      transformed(collider_at(scene_, b.ref).shape, b_in_a));
  }

  void find_nearby() {
    const bool thorough = std::count_if(solids_.begin(), solids_.end(), [](const Solid& solid) {
                            return solid.moves;
                          }) <= static_cast<std::ptrdiff_t>(few_bodies);
    std::vector<Bounds> reach;
    reach.reserve(solids_.size());
    for (const Solid& solid : solids_) {
      Bounds box = solid.bounds.grown(touching_gap);
      if (solid.moves && thorough) {
        const Body& body = scene_.bodies[solid.ref.body];
        box = box.grown(length(box.size()) / 4);
        const Vec2 travel =
            body.velocity + fall_looked_at * normalized(gravity_share(body) * scene_.gravity);
        box.include(Bounds{box.lower + travel, box.upper + travel});
      }
      reach.push_back(box);
    }
    std::size_t budget = pairs_per_solid * (solids_.size() + few_bodies);
    for_each_overlap(reach, [&](int i, int j) {
      const Solid& a = solids_[i];
      const Solid& b = solids_[j];
      if (can_collide(a, b)) {
        const double gap = thorough ? gap_between(a, b) : 0;
        found_.push_back(
            {a.ref, b.ref, gap < touching_gap ? 1 : chance_of_meeting(a, b) / (1 + gap)});
      }
      return --budget > 0;
    });
  }

  void sample_classes() {
    std::map<std::pair<bool, double>, std::vector<const Solid*>> by_friction;
    for (const Solid& solid : solids_) {
      by_friction[{solid.moves, collider_at(scene_, solid.ref).surface.dynamic_friction}].push_back(
          &solid);
    }
    std::vector<const std::vector<const Solid*>*> largest;
    for (const bool moves : {false, true}) {
      const auto start = std::ssize(largest);
      for (const auto& [key, members] : by_friction) {
        if (key.first == moves) largest.push_back(&members);
      }
      std::stable_sort(largest.begin() + start, largest.end(),
                       [](const auto* a, const auto* b) { return a->size() > b->size(); });
      largest.resize(std::min(largest.size(), start + classes_sampled));
    }
    for (const auto& [key, members] : by_friction) {
      for (const auto* partners : largest) {
        // A rare partner must not be swamped by the many who sample it.
        const double share = std::min(1.0, static_cast<double>(partners->size()) / members.size());
        for (std::size_t i = 0; i < members.size(); ++i) {
          const Solid& partner = *(*partners)[(i + 1) % partners->size()];
          if (!can_collide(*members[i], partner)) continue;
          found_.push_back({members[i]->ref, partner.ref,
                            sampled_likelihood * share * chance_of_meeting(*members[i], partner)});
        }
      }
    }
  }

  const Scene& scene_;
  JointedPairs jointed_;
  std::vector<Solid> solids_;
  std::vector<Encounter> found_;
};

}  // namespace

std::vector<Encounter> likely_encounters(const Scene& scene) { return Finder(scene).run(); }

}  // namespace fx2dio
