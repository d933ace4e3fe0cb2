#include "lowering/encounters.hpp"

#include <algorithm>
#include <map>

namespace fx2dio {
namespace {

constexpr double touching_gap = 0.03;       // m
constexpr double fall_looked_at = 12;       // m
constexpr std::ptrdiff_t few_bodies = 400;  // above this, only what starts close is looked for
constexpr std::size_t classes_sampled = 4;
constexpr double sampled_likelihood = 0.04;

/// For a pair that starts apart. Of two things that fall together, neither is in the other's way.
double chance_of_meeting(const Solid& a, const Solid& b) { return a.moves && b.moves ? 0.1 : 0.5; }

class Finder {
 public:
  explicit Finder(const Scene& scene) : scene_(scene), jointed_(scene), solids_(scene, jointed_) {}

  std::vector<Encounter> run() {
    find_nearby();
    sample_classes();
    return std::move(found_);
  }

 private:
  /// Where the solid may get to in a fall or a second's flight.
  Bounds path_of(const Solid& solid) const {
    const Body& body = scene_.bodies[solid.ref.body];
    Bounds box = solid.bounds.grown(touching_gap);
    if (!solid.moves) return box;
    box = box.grown(length(box.size()) / 4);
    const Vec2 travel =
        body.velocity + fall_looked_at * normalized(gravity_share(body) * scene_.gravity);
    box.include(Bounds{box.lower + travel, box.upper + travel});
    return box;
  }

  void find_nearby() {
    if (std::ranges::count_if(solids_.all(), &Solid::moves) > few_bodies) {
      return solids_.for_each_near(2 * touching_gap, [&](const Solid& a, const Solid& b) {
        found_.push_back({a.ref, b.ref, 1});
      });
    }
    const auto add = [&](const Solid& a, const Solid& b) {
      const double gap = solids_.gap_between(a, b);
      found_.push_back(
          {a.ref, b.ref, gap < touching_gap ? 1 : chance_of_meeting(a, b) / (1 + gap)});
    };
    solids_.for_each_near([&](const Solid& solid) { return path_of(solid); }, add);
  }

  void sample_classes() {
    std::map<std::pair<bool, double>, std::vector<const Solid*>> by_friction;
    for (const Solid& solid : solids_.all()) {
      by_friction[{solid.moves, solids_.collider(solid).surface.dynamic_friction}].push_back(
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
          if (!solids_.can_collide(*members[i], partner)) continue;
          found_.push_back({members[i]->ref, partner.ref,
                            sampled_likelihood * share * chance_of_meeting(*members[i], partner)});
        }
      }
    }
  }

  const Scene& scene_;
  JointedPairs jointed_;
  Solids solids_;
  std::vector<Encounter> found_;
};

}  // namespace

std::vector<Encounter> likely_encounters(const Scene& scene) { return Finder(scene).run(); }

}  // namespace fx2dio
