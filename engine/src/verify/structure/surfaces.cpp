#include "verify/structure/surfaces.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "layers/matrix.hpp"
#include "scene/contact_rules.hpp"
#include "scene/motion.hpp"
#include "verify/structure/patches.hpp"

namespace fx2dio::comparison {
namespace {

/// What else about a collider could change a run, however little.
bool same_in_detail(const Context& context, const Both<const Collider*>& colliders,
                    const Site& site) {
  const Both<Vec2> origins{context.pose(0, site.bodies[0]).position,
                           context.pose(1, site.bodies[1]).position};
  return colliders[0]->filter == colliders[1]->filter &&
         colliders[0]->shape.index() == colliders[1]->shape.index() &&
         distance(origins[0], origins[1]) <= context.rounding &&
         distance(colliders[0]->placement.pose.position, colliders[1]->placement.pose.position) <=
             context.rounding;
}

/// The terrain is compared as one whole, yet a joint keeps its body apart from only one of the
/// terrain's bodies. So these must be cut alike, and hold the same joints.
bool joints_keep_the_same_apart(const Context& context, const Parts& parts, int side) {
  std::vector<int> counterparts(context.scene(side).bodies.size(), no_index);
  for (const Part& part : parts.of[side]) {
    if (part.counterpart == no_index) return false;
    const int body = parts.of[other(side)][part.counterpart].id.body;
    const int earlier = std::exchange(counterparts[part.id.body], body);
    if (earlier != no_index && earlier != body) return false;
  }
  const JointedPairs theirs(context.scene(other(side)));
  return std::ranges::all_of(context.scene(side).joints, [&](const Joint& joint) {
    const int a = counterparts[joint.body_a];
    const int b = counterparts[joint.body_b];
    return !keeps_apart(context.scene(side).rules, joint) || a == no_index || b == no_index ||
           theirs.contains(a, b);
  });
}

/// A body that game code might add.
struct Newcomer {
  std::string label;
  Both<Filter> filters;
};

/// One on each layer that both scenes name, or else one with the default filter.
std::vector<Newcomer> newcomers_of(const Context& context) {
  const Scene& a = context.scene(0);
  const Scene& b = context.scene(1);
  if (!a.layers && !b.layers) return {{"a body with the default filter", {}}};
  const LayerFilters theirs = filters_of(b.layers.value_or(LayerMatrix{}));
  std::vector<Newcomer> newcomers;
  for (const auto& [name, filter] : filters_of(a.layers.value_or(LayerMatrix{}))) {
    const auto found = theirs.find(name);
    if (found != theirs.end())
      newcomers.push_back({fmt::format("a body on layer \"{}\"", name), {filter, found->second}});
  }
  return newcomers;
}

}  // namespace

void compare_terrain_motion(const Context& context, const Parts& parts, Differences& differences) {
  const auto has_drifter = [&](int side) {
    return std::ranges::any_of(context.pairing.wholes[terrain][side],
                               [&](int body) { return has_velocity(context.body(side, body)); });
  };
  if (!has_drifter(0) && !has_drifter(1)) return;
  differences.deny_identity();

  std::set<Both<int>> compared;
  for (const Patch& patch : patches_of(parts)) {
    const Site site = site_of(parts, patch);
    if (parts.of[0][patch[0]].whole != terrain || !compared.insert(site.bodies).second) continue;
    Both<Traits> traits{Traits(context), Traits(context)};
    for (const int side : sides)
      traits[side].motion(context.body(side, site.bodies[side]), site.place - context.offset(side));
    differences.compare(codes::body_differs, site, "of " + label_of(context, site.bodies), traits);
  }
}

void compare_own_surfaces(const Context& context, const Parts& parts, Differences& differences) {
  // With no body of its own to meet, a level is built for those that game code adds.
  const bool nothing_moves = std::ranges::none_of(parts.of[0], [&](const Part& part) {
    return part.substance == Substance::solid && inverse_mass(context.body(0, part.id.body)) > 0;
  });
  if (!context.same_engine && !nothing_moves) return;
  std::set<std::tuple<int, double, double, double, double>> compared;
  const std::vector<Newcomer> newcomers =
      nothing_moves ? newcomers_of(context) : std::vector<Newcomer>{};
  std::set<int> refiltered;
  for (const int side : sides) {
    if (!joints_keep_the_same_apart(context, parts, side)) differences.deny_identity();
  }
  for (const Patch& patch : patches_of(parts)) {
    const Site site = site_of(parts, patch);
    const Both<const Collider*> colliders{&collider_of(context, 0, parts.of[0][patch[0]]),
                                          &collider_of(context, 1, parts.of[1][patch[1]])};
    if (!same_in_detail(context, colliders, site)) differences.deny_identity();

    for (const Newcomer& newcomer : newcomers) {
      const auto stops = [&](int side) {
        return filters_collide(colliders[side]->filter, newcomer.filters[side]);
      };
      if (stops(0) == stops(1) || !refiltered.insert(site.bodies[0]).second) continue;
      const int apart = stops(0) ? 1 : 0;
      differences.add<codes::collision_differs>(
          site, {}, newcomer.label, label_of(context, site.bodies), word_for(other(apart)),
          "a filter", word_for(apart));
    }

    const Surface& a = colliders[0]->surface;
    const Surface& b = colliders[1]->surface;
    if (a == b || a.sensor) continue;
    if (compared
            .emplace(site.bodies[0], a.dynamic_friction, b.dynamic_friction, a.restitution,
                     b.restitution)
            .second) {
      differences.compare(codes::surface_differs, site, "of " + label_of(context, site.bodies),
                          material_traits(context, {a, b}));
    }
  }
}

}  // namespace fx2dio::comparison
