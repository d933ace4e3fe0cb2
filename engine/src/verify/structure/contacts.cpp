#include "verify/structure/contacts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "geometry/shapes.hpp"
#include "scene/contact_rules.hpp"
#include "scene/face_contact.hpp"
#include "verify/structure/patches.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double near_miss = 0.25;  // m at scale 1; how near two bodies must come to count

constexpr int most_neighbours = 48;     // of one collider, besides those that it met
constexpr std::size_t most_kinds = 16;  // of moving collider that far terrain is tried against

bool beyond_tolerance(const Both<Traits>& traits) {
  return !std::ranges::equal(
      traits[0].list(), traits[1].list(),
      [](const Trait& a, const Trait& b) { return measure(a, b).share <= 1; });
}

class PairCheck {
 public:
  PairCheck(const Context& context, const Parts& parts, const Linkages& linkages,
            Differences& differences)
      : context_(context),
        parts_(parts),
        differences_(differences),
        patches_(patches_of(parts)),
        assemblies_(assemblies_of(context, linkages)),
        jointed_{JointedPairs(context.scene(0)), JointedPairs(context.scene(1))} {}

  int run(std::span<const Trial> trials) {
    check_meetings(trials);
    check_filters();
    if (!context_.same_engine) {
      check_neighbours(trials);
      check_far_terrain();
    }
    return compared_;
  }

 private:
  const Part& part(int side, const Patch& patch) const { return parts_.of[side][patch[side]]; }
  const Collider& collider(int side, const Patch& patch) const {
    return collider_of(context_, side, part(side, patch));
  }
  int whole(const Patch& patch) const { return part(0, patch).whole; }
  bool is_solid(const Patch& patch) const { return part(0, patch).substance == Substance::solid; }
  const Body& body(int side, const Patch& patch) const {
    return context_.body(side, part(side, patch).id.body);
  }
  bool yields(const Patch& patch) const { return comparison::yields(body(0, patch)); }
  /// Bodies of one mechanism, or tied to the terrain, meet only as their joints let them.
  bool free_to_meet(const Patch& p, const Patch& q) const {
    return assemblies_[whole(p)] != assemblies_[whole(q)];
  }

  bool collide(int side, const Patch& p, const Patch& q) const {
    return filters_collide(collider(side, p).filter, collider(side, q).filter) &&
           !jointed_[side].contains(part(side, p).id.body, part(side, q).id.body);
  }

  Surface contact_surface(int side, const Patch& p, const Patch& q) const {
    const Rules& rules = context_.scene(side).rules;
    Surface surface = mixed_surface(rules, collider(side, p).surface, collider(side, q).surface);
    if (friction_doubles(rules.quirks, body(side, p), part(side, p).shape, body(side, q),
                         part(side, q).shape)) {
      surface.static_friction *= 2;
      surface.dynamic_friction *= 2;
    }
    return surface;
  }

  Both<Traits> contact_traits(const Patch& p, const Patch& q) const {
    return material_traits(context_, {contact_surface(0, p, q), contact_surface(1, p, q)});
  }

  /// Reports each two bodies once. Returns whether they differ.
  bool check(Patch p, Patch q) {
    if (whole(p) == whole(q) || !(yields(p) || yields(q))) return false;
    // No engine lets two lines meet.
    if (is_line(part(0, p).shape) && is_line(part(0, q).shape) && is_line(part(1, p).shape) &&
        is_line(part(1, q).shape))
      return false;
    ++compared_;
    if (!yields(p)) std::swap(p, q);
    const Both<bool> collides{collide(0, p, q), collide(1, p, q)};
    const bool mixed = !context_.same_engine && collides[0] && collides[1];
    if (mixed) reached_.insert(q);
    if (collides[0] == collides[1] && !(mixed && beyond_tolerance(contact_traits(p, q))))
      return false;

    Site site = site_of(parts_, p);
    site.partners = site_of(parts_, q).bodies;
    if (!reported_.emplace(mixed, std::minmax(site.bodies[0], site.partners[0])).second)
      return true;
    const Both<std::string> labels{label_of(context_, site.bodies),
                                   label_of(context_, site.partners)};
    if (mixed) {
      differences_.compare(codes::surface_differs, site,
                           fmt::format("between {} and {}", labels[0], labels[1]),
                           contact_traits(p, q));
      return true;
    }
    const int apart = collides[0] ? 1 : 0;
    const bool filtered = !filters_collide(collider(apart, p).filter, collider(apart, q).filter);
    differences_.add<codes::collision_differs>(site, {}, labels[0], labels[1],
                                               word_for(other(apart)),
                                               filtered ? "a filter" : "a joint", word_for(apart));
    return true;
  }

  /// Nothing for a chain that was cut up, since any of its segments may have been meant.
  std::optional<Patch> patch_of(int side, ColliderId id) const {
    const int index = parts_.find(side, id);
    if (index == no_index) return {};
    const Part& own = parts_.of[side][index];
    if (own.counterpart == no_index ||
        parts_.of[other(side)][own.counterpart].substance != own.substance)
      return {};
    if (std::holds_alternative<Chain>(collider_of(context_, side, own).shape) &&
        !context_.same_engine &&
        collider_of(context_, other(side), parts_.of[other(side)][own.counterpart]).shape.index() !=
            collider_of(context_, side, own).shape.index()) {
      return {};
    }
    return side == 0 ? Patch{index, own.counterpart} : Patch{own.counterpart, index};
  }

  void check_meetings(std::span<const Trial> trials) {
    for (const int side : sides) {
      std::vector<std::pair<ColliderId, ColliderId>> met;
      for (const Trial& trial : trials) {
        for (const Meeting& meeting : trial.runs[side].meetings)
          met.emplace_back(std::minmax(meeting.a, meeting.b));
      }
      std::ranges::sort(met);
      met.erase(std::unique(met.begin(), met.end()), met.end());
      for (const auto& [a, b] : met) {
        const Both<std::optional<Patch>> patches{patch_of(side, a), patch_of(side, b)};
        if (patches[0] && patches[1]) check(*patches[0], *patches[1]);
      }
    }
  }

  /// Colliders whose filters are the same on each side are of one kind, and kinds are few.
  void check_filters() {
    std::map<Both<Filter>, std::vector<Patch>> kinds;
    for (const Patch& patch : patches_) {
      if (is_solid(patch) || context_.same_engine)
        kinds[{collider(0, patch).filter, collider(1, patch).filter}].push_back(patch);
    }
    for (const auto& [filters, patches] : kinds) {
      if (filters[0] == filters[1]) continue;
      for (const auto& [their_filters, others] : kinds) {
        if (filters_collide(filters[0], their_filters[0]) !=
            filters_collide(filters[1], their_filters[1])) {
          find_witness(patches, others);
        }
      }
    }
  }

  /// One pair that can meet and that no joint keeps apart shows that two kinds differ.
  void find_witness(const std::vector<Patch>& ours, const std::vector<Patch>& theirs) {
    std::map<int, std::vector<Patch>> by_assembly;
    for (const Patch& q : theirs)
      by_assembly[context_.same_engine ? whole(q) : assemblies_[whole(q)]].push_back(q);
    for (const Patch& p : ours) {
      for (const auto& [assembly, others] : by_assembly) {
        if (assembly == (context_.same_engine ? whole(p) : assemblies_[whole(p)])) continue;
        if (std::ranges::any_of(others, [&](const Patch& q) { return check(p, q); })) return;
      }
    }
  }

  /// Everywhere that the part was in A's runs, and a little more.
  Bounds reach_of(const Part& own, std::span<const Trial> trials) const {
    if (own.whole == terrain) return own.bounds;
    Bounds reach = own.bounds;
    for (const Trial& trial : trials) {
      if (!trial.has_contacts || !trial.targets.empty()) continue;
      for (const Pose& moved : path_of(trial.runs[0].recording, own.id.body, own.center)) {
        reach.include({own.bounds.lower + moved.position, own.bounds.upper + moved.position});
      }
    }
    return reach.grown(near_miss * context_.scale);
  }

  void check_neighbours(std::span<const Trial> trials) {
    std::vector<Bounds> reaches;
    for (const Patch& patch : patches_)
      reaches.push_back(is_solid(patch) ? reach_of(part(0, patch), trials) : Bounds{});
    const BoxTree tree(reaches);
    std::set<int> differing;  // one such finding is enough for a whole
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      const Patch& p = patches_[i];
      if (!is_solid(p) || !yields(p) || differing.contains(whole(p))) continue;
      int seen = 0;
      tree.for_each_within(reaches[i], [&](int near) {
        if (!free_to_meet(p, patches_[near])) return true;
        if (check(p, patches_[near])) differing.insert(whole(p));
        return !differing.contains(whole(p)) && ++seen < most_neighbours;
      });
    }
  }

  /// Terrain that nothing came near must still suit at least one kind of moving collider.
  void check_far_terrain() {
    std::map<std::tuple<double, double, std::size_t>, Patch> movers;
    for (const Patch& patch : patches_) {
      if (!is_solid(patch) || !yields(patch) || assemblies_[whole(patch)] == terrain) continue;
      const Surface& surface = collider(0, patch).surface;
      if (movers.size() < most_kinds) {
        movers.emplace(
            std::tuple(surface.dynamic_friction, surface.restitution, part(0, patch).shape.index()),
            patch);
      }
    }
    for (const Patch& patch : patches_) {
      if (movers.empty() || whole(patch) != terrain || !is_solid(patch) || reached_.contains(patch))
        continue;
      const auto misfits = [&](const auto& mover) {
        return beyond_tolerance(contact_traits(mover.second, patch));
      };
      if (std::ranges::all_of(movers, misfits)) check(movers.begin()->second, patch);
    }
  }

  const Context& context_;
  const Parts& parts_;
  Differences& differences_;
  std::vector<Patch> patches_;
  std::vector<int> assemblies_;
  Both<JointedPairs> jointed_;
  std::set<Patch> reached_;
  std::set<std::pair<bool, std::pair<int, int>>> reported_;
  int compared_ = 0;
};

}  // namespace

int compare_pairs(const Context& context, const Parts& parts, const Linkages& linkages,
                  std::span<const Trial> trials, Differences& differences) {
  return PairCheck(context, parts, linkages, differences).run(trials);
}

}  // namespace fx2dio::comparison
