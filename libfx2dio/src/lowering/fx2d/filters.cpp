#include <algorithm>
#include <map>
#include <set>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/reach.hpp"
#include "lowering/fx2d/rig.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr std::size_t most_slack_joints = 1500;
constexpr std::size_t most_pairs_listed = 100'000;

/// Two entities that the source keeps apart and Fx2D would not.
struct Clash {
  double gap;  // m, between their boxes at the start
  int a;
  int b;

  auto operator<=>(const Clash&) const = default;
};

double gap_between(const Bounds& a, const Bounds& b) {
  return length({std::max({0.0, a.lower.x - b.upper.x, b.lower.x - a.upper.x}),
                 std::max({0.0, a.lower.y - b.upper.y, b.lower.y - a.upper.y})});
}

class ClashFinder {
 public:
  ClashFinder(const Scene& scene, const Context& context)
      : scene_(scene), context_(context), jointed_(scene), entities_of_(context.wholes.size()) {
    boxes_.reserve(scene.bodies.size());
    for (int i = 0; i < std::ssize(scene.bodies); ++i) {
      const Body& entity = scene.bodies[i];
      boxes_.push_back(bounds_of(entity));
      if (!is_solid(entity)) continue;
      entities_of_[entity.lineage.source].push_back(i);
      by_filter_[{entity.colliders[0].filter, can_yield(i)}].push_back(i);
    }
  }

  /// The closest first.
  std::vector<Clash> run() {
    for (auto first = by_filter_.begin(); first != by_filter_.end(); ++first) {
      for (auto second = first; second != by_filter_.end(); ++second) {
        const auto [filter_a, yields_a] = first->first;
        const auto [filter_b, yields_b] = second->first;
        if ((yields_a || yields_b) && !filters_collide(filter_a, filter_b)) {
          add_all(first->second, second->second);
        }
      }
    }
    for (const auto& [a, b] : context_.source_pairs.all())
      add_all(entities_of_[a], entities_of_[b]);
    add_swung_pieces();
    add_lines();
    return {closest_.begin(), closest_.end()};
  }

  bool overflowed() const { return overflowed_; }

 private:
  bool can_yield(int entity) const {
    return inverse_mass(scene_.bodies[entity]) > 0 || inverse_inertia(scene_.bodies[entity]) > 0;
  }

  /// The pieces of a kinematic body are dynamic in Fx2D, but must pass through what is not.
  void add_swung_pieces() {
    std::vector<int> swung;
    std::vector<int> unyielding;
    for (std::size_t source = 0; source < entities_of_.size(); ++source) {
      if (context_.wholes[source].type == BodyType::dynamic) continue;
      for (const int entity : entities_of_[source]) {
        unyielding.push_back(entity);
        if (can_yield(entity)) swung.push_back(entity);
      }
    }
    add_all(swung, unyielding);
  }

  /// In the source a line passes through other lines; the polygons made of them would not.
  void add_lines() {
    std::vector<int> moving;
    std::vector<int> lines;
    for (std::size_t source = 0; source < entities_of_.size(); ++source) {
      // A hull of a dynamic body may hold solid shapes along with a line.
      const Whole& whole = context_.wholes[source];
      if (whole.type == BodyType::dynamic && !whole.only_lines) continue;
      for (const int entity : entities_of_[source]) {
        if (!is_from_line(scene_.bodies[entity].colliders[0])) continue;
        lines.push_back(entity);
        if (can_yield(entity)) moving.push_back(entity);
      }
    }
    add_all(moving, lines);
  }

  void add_all(const std::vector<int>& first, const std::vector<int>& second) {
    if (first.empty() || second.empty()) return;
    if (reach_.empty()) reach_ = reach_of_entities(scene_);
    for (const int a : first) {
      for (const int b : second) {
        if ((&first != &second || a < b) && clashes(a, b)) {
          keep({gap_between(boxes_[a], boxes_[b]), std::min(a, b), std::max(a, b)});
        }
      }
    }
  }

  bool clashes(int a, int b) const {
    return reach_[a].overlaps(reach_[b]) && (can_yield(a) || can_yield(b)) &&
           scene_.bodies[a].lineage.source != scene_.bodies[b].lineage.source &&
           !jointed_.contains(a, b);
  }

  void keep(const Clash& clash) {
    if (overflowed_ && clash > *closest_.rbegin()) return;
    closest_.insert(clash);
    if (closest_.size() <= most_pairs_listed) return;
    closest_.erase(std::prev(closest_.end()));
    overflowed_ = true;
  }

  const Scene& scene_;
  const Context& context_;
  JointedPairs jointed_;
  std::vector<std::vector<int>> entities_of_;  // the solid ones of each source body
  std::map<std::pair<Filter, bool>, std::vector<int>> by_filter_;
  std::vector<Bounds> boxes_;
  std::vector<Bounds> reach_;
  std::set<Clash> closest_;
  bool overflowed_ = false;
};

}  // namespace

// A collider that no filter could match, now or in the game, need not be kept from anything.
void disarm_colliders(Scene& scene, Context& context) {
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      const Filter& filter = collider.filter;
      if (collider.surface.sensor || filter.group > 0 ||
          (filter.mask != 0 && filter.category != 0)) {
        continue;
      }
      collider.surface.sensor = true;
      context.reporter.report<codes::collider_disarmed>({collider.location, scene.bodies[i].name},
                                                        body_label(scene, i));
    }
  }
}

void emulate_filters(Scene& scene, Context& context) {
  if (scene.bodies.size() > fx2d::max_entities) return;
  ClashFinder finder(scene, context);
  const std::vector<Clash> clashes = finder.run();
  if (finder.overflowed())
    context.reporter.report<codes::filter_list_cut>(scene, most_pairs_listed);

  // Each body is reported once, with its closest partner.
  std::set<std::pair<int, bool>> reported;
  for (std::size_t i = 0; i < clashes.size(); ++i) {
    const auto [gap, a, b] = clashes[i];
    context.kept_apart.emplace_back(a, b);
    const bool joined = i < most_slack_joints;
    if (joined) {
      Rig rig(scene, {}, {Role::filter}, "keeps the two from colliding");
      if (context.reading.has_release_keys) {
        rig.add_joint(Rope{10 * fx2d::default_travel}, a, b, rig.origin(a), rig.origin(b));
      } else {
        rig.slack(a, b);
      }
    }
    const int first = scene.bodies[a].lineage.source;
    const int second = scene.bodies[b].lineage.source;
    const int moving = context.wholes[first].type == BodyType::fixed ? second : first;
    if (!reported.emplace(moving, joined).second) continue;
    const Body& subject = scene.bodies[moving];
    if (joined) {
      context.reporter.report<codes::filter_emulated>(subject, body_label(scene, first),
                                                      body_label(scene, second));
    } else {
      context.reporter.report<codes::filter_dropped>(subject, body_label(scene, first),
                                                     body_label(scene, second));
    }
  }
}

}  // namespace fx2dio::to_fx2d
