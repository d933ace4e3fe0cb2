#include "verify/context.hpp"

#include <algorithm>
#include <map>

#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "scene/disjoint_sets.hpp"
#include "verify/following.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double float_error = 5e-7;  // a few roundings to float32, as a share
constexpr double heavy = 1e4;         // kg; an engine may refuse a body much heavier

double total_mass(const Scene& scene) {
  double total = 0;
  for (const Body& body : scene.bodies)
    total += body.active && inverse_mass(body) > 0 ? body.mass.mass : 0;
  return total;
}

/// What B's mass over A's may be for one whole.
struct MassRatio {
  double own = 0;
  Range with_links;
};

/// Scaling all masses and efforts together changes no motion, and a conversion may need to. Within
/// one engine, or for a lone body of a usual weight, it is taken for the edit that it most likely
/// is.
double common_mass_scale(const Context& context) {
  if (context.same_engine) return 1;
  const Both<std::vector<MassProperties>> most{context.masses_with_links(0),
                                               context.masses_with_links(1)};
  std::vector<MassRatio> ratios;
  double heaviest = 0;
  for (int whole = 1; whole < std::ssize(context.pairing.wholes); ++whole) {
    if (inverse_mass(context.body(0, context.main_bodies(whole)[0])) == 0) continue;
    const Both<double> own{context.mass(0, whole).mass, context.mass(1, whole).mass};
    ratios.push_back(
        {own[1] / own[0], {own[1] / most[0][whole].mass, most[1][whole].mass / own[0]}});
    heaviest = std::max({heaviest, own[0], own[1]});
  }
  if (ratios.size() < 2 && heaviest < heavy) return 1;
  const auto agreeing_with = [&](double scale) {
    return std::ranges::count_if(ratios, [&](const MassRatio& ratio) {
      const double nearest = std::clamp(scale, ratio.with_links.lower, ratio.with_links.upper);
      return scale > 0 && std::abs(nearest / scale - 1) <= context.tolerances.value;
    });
  };
  std::ranges::sort(ratios, {}, &MassRatio::own);
  const std::array scales{1.0, total_mass(context.scene(1)) / total_mass(context.scene(0)),
                          ratios[ratios.size() / 2].own};
  return *std::ranges::max_element(scales, {}, agreeing_with);
}

bool is_gravity_made_up(const Context& context) {
  const Both<Vec2> gravity{context.scene(0).gravity, context.scene(1).gravity};
  const auto close = [&](Vec2 a, Vec2 b) {
    return distance(a, b) <= context.tolerances.value * length(a);
  };
  if (close(gravity[0], gravity[1])) return false;
  bool any_falls = false;
  for (int whole = 1; whole < std::ssize(context.pairing.wholes); ++whole) {
    const auto fall = [&](int side) {
      return gravity_share(context.body(side, context.main_bodies(whole)[side])) * gravity[side];
    };
    if (!close(fall(0), fall(1))) return false;
    any_falls |= gravity_share(context.body(0, context.main_bodies(whole)[0])) != 0;
  }
  return any_falls;
}

double largest_coordinate(const Scene& scene) {
  const Bounds bounds = bounds_of(scene);
  return bounds.empty() ? 0 : length(bounds.center()) + length(bounds.size()) / 2;
}

}  // namespace

Context::Context(const Scene& a, const Scene& b, const Tolerances& unscaled)
    : scenes{&a, &b},
      same_engine(comparison::same_engine(a.rules, b.rules)),
      scale(scale_of(a)),
      tolerances(scaled_to(a, unscaled)),
      slack(tolerances.position / 2),
      pairing(pair_bodies(a, b, pairing_reach(scale))) {
  mass_scale = common_mass_scale(*this);
  gravity_made_up = is_gravity_made_up(*this);
  rounding = std::min(pairing_reach(scale) / 10,
                      float_error * std::max({1.0, largest_coordinate(a), largest_coordinate(b)}));
}

MassProperties Context::body_mass(int side, int index) const {
  const Body& own = body(side, index);
  return {own.mass.mass, world_center(own) + offset(side), own.mass.inertia};
}

MassProperties Context::mass(int side, int whole) const {
  const std::vector<int>& members = pairing.wholes[whole][side];
  MassProperties total = body_mass(side, members[0]);
  for (std::size_t i = 1; i < members.size(); ++i)
    total = combined(total, body_mass(side, members[i]));
  return total;
}

std::set<std::pair<int, int>> Context::held_links(int side) const {
  const auto is_link = [&](int index) { return pairing.linkage_of[side][index] != no_index; };
  DisjointSets knots(scene(side).bodies.size());
  for (const Joint& joint : scene(side).joints) {
    if (is_link(joint.body_a) && is_link(joint.body_b) &&
        distance(body_mass(side, joint.body_a).center, body_mass(side, joint.body_b).center) <=
            slack)
      knots.join(joint.body_a, joint.body_b);
  }
  std::map<int, std::vector<int>> links_of_knot;
  for (int index = 0; index < std::ssize(scene(side).bodies); ++index) {
    if (is_link(index)) links_of_knot[knots.leader(index)].push_back(index);
  }

  std::set<std::pair<int, int>> held;
  for (const Joint& joint : scene(side).joints) {
    const int link = is_link(joint.body_a) ? joint.body_a : joint.body_b;
    const int whole = pairing.whole_of[side][joint.body_a + joint.body_b - link];
    if (!is_link(link) || whole <= terrain) continue;
    for (const int each : links_of_knot[knots.leader(link)]) held.emplace(whole, each);
  }
  return held;
}

std::vector<MassProperties> Context::masses_with_links(int side) const {
  std::vector<MassProperties> masses(pairing.wholes.size());
  for (int whole = 1; whole < std::ssize(masses); ++whole) masses[whole] = mass(side, whole);
  for (const auto& [whole, link] : held_links(side))
    masses[whole] = combined(masses[whole], body_mass(side, link));
  return masses;
}

}  // namespace fx2dio::comparison
