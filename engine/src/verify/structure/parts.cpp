#include "verify/structure/parts.hpp"

#include <algorithm>

#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double mitre = 2;  // how far a grown corner stands out, in skins

void add_parts(Part part, const Shape& shape, std::vector<Part>& parts) {
  const auto add = [&](Shape convex) {
    part.bounds = bounds_of(convex);
    part.center = vertex_mean(Core(convex).points());
    part.shape = std::move(convex);
    parts.push_back(part);
  };
  const auto* chain = std::get_if<Chain>(&shape);
  if (chain == nullptr) return add(shape);

  part.facing = chain->facing;
  const std::vector<Vec2>& points = chain->points;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    add(Edge{points[i],
             points[i + 1],
             {i > 0 ? points[i - 1] : chain->ghosts.before,
              i + 2 < points.size() ? points[i + 2] : chain->ghosts.after}});
  }
}

std::vector<Part> parts_of(const Context& context, int side) {
  std::vector<Part> parts;
  for (int body = 0; body < std::ssize(context.scene(side).bodies); ++body) {
    const int whole = context.pairing.whole_of[side][body];
    if (whole == no_index) continue;
    int index = 0;
    for (const Collider& collider : context.body(side, body).colliders) {
      add_parts({.id = {body, index++}, .whole = whole, .substance = substance_of(collider)},
                transformed(collider.shape, context.pose(side, body)), parts);
    }
  }
  return parts;
}

double corner_gap(const Bounds& a, const Bounds& b) {
  return std::max(distance(a.lower, b.lower), distance(a.upper, b.upper));
}

/// A polygon's list may start at any of its vertices.
bool same_shape(const Part& a, const Part& b, double rounding) {
  if (a.shape.index() != b.shape.index() || corner_gap(a.bounds, b.bounds) > 2 * rounding)
    return false;
  const Core core_a(a.shape);
  const Core core_b(b.shape);
  const auto ours = core_a.points();
  const auto theirs = core_b.points();
  if (ours.size() != theirs.size() || std::abs(core_a.radius() - core_b.radius()) > rounding)
    return false;
  const auto nearest =
      std::ranges::min_element(theirs, {}, [&](Vec2 point) { return distance(point, ours[0]); });
  const std::size_t start = core_a.filled() ? nearest - theirs.begin() : 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (distance(ours[i], theirs[(start + i) % theirs.size()]) > rounding) return false;
  }
  return true;
}

/// Among colliders that share a shape, those that also share their values go together.
int strangeness(const Context& context, const Part& a, const Part& b) {
  const Collider& x = collider_of(context, 0, a);
  const Collider& y = collider_of(context, 1, b);
  const bool same_origin = distance(context.pose(0, a.id.body).position,
                                    context.pose(1, b.id.body).position) <= context.rounding;
  return (a.substance == b.substance ? 0 : 8) + (x.filter == y.filter ? 0 : 2) +
         (x.surface == y.surface ? 0 : 2) + (same_origin ? 0 : 1);
}

void find_twins(const Context& context, Parts& parts, int most_strangeness) {
  for (int index = 0; index < std::ssize(parts.of[0]); ++index) {
    Part& part = parts.of[0][index];
    if (part.has_twin) continue;
    std::pair best{most_strangeness + 1, no_index};
    parts.trees[1].for_each_within(
        Bounds{part.center, part.center}.grown(context.rounding), [&](int near) {
          const Part& twin = parts.of[1][near];
          if (!twin.has_twin && twin.whole == part.whole &&
              same_shape(part, twin, context.rounding)) {
            best = std::min(best, {strangeness(context, part, twin), near});
          }
          return best.first > 0;
        });
    if (best.second == no_index) continue;
    Part& twin = parts.of[1][best.second];
    part.counterpart = best.second;
    twin.counterpart = index;
    part.has_twin = twin.has_twin = true;
  }
}

/// Of the parts that hold this one's centre, the nearest to it in extent.
int nearest_in_kind(const Context& context, const Parts& parts, int side, const Part& part) {
  const double reach = context.slack + skin_allowance(context);
  std::tuple best{true, unlimited, no_index};
  parts.trees[other(side)].for_each_within(
      Bounds{part.center, part.center}.grown(reach), [&](int near) {
        const Part& candidate = parts.of[other(side)][near];
        if (candidate.whole == part.whole &&
            signed_distance(candidate.shape, part.center) <= reach) {
          best = std::min(best, {candidate.substance != part.substance,
                                 corner_gap(candidate.bounds, part.bounds), near});
        }
        return true;
      });
  // A part of another substance stands for this one only if it has the same extent.
  const auto [unlike, gap, index] = best;
  return unlike && gap > 2 * reach ? no_index : index;
}

/// Takes out the terrain behind the other side's walls that stands for none of that side's parts.
void set_aside_walls(const Context& context, Parts& parts, int side) {
  std::vector<bool> stands_for_one(parts.of[side].size());
  for (const Part& part : parts.of[other(side)]) {
    if (part.counterpart != no_index) stands_for_one[part.counterpart] = true;
  }
  const auto is_behind = [&](Vec2 point) { return is_behind_walls(context, other(side), point); };
  for (std::size_t index = 0; index < stands_for_one.size(); ++index) {
    Part& part = parts.of[side][index];
    if (part.whole != terrain || stands_for_one[index] || !is_behind(part.center)) continue;
    const Core core(part.shape);
    if (!std::ranges::all_of(core.points(), is_behind)) continue;
    part.substance = Substance::inert;
    part.counterpart = no_index;
  }
}

/// Takes out the extra parts that meet nothing but those walls, and so do the other half of the
/// job.
void set_aside_wall_feelers(const Context& context, Parts& parts, int side) {
  if (context.scene(side).walls || !context.scene(other(side)).walls) return;
  unsigned categories = Filter{}.category;
  for (const Part& part : parts.of[side]) {
    if (part.counterpart != no_index)
      categories |= collider_of(context, side, part).filter.category;
  }
  for (Part& part : parts.of[side]) {
    const Filter& filter = collider_of(context, side, part).filter;
    if (part.whole != terrain && part.counterpart == no_index && filter.group <= 0 &&
        (filter.mask & categories) == 0)
      part.substance = Substance::inert;
  }
}

}  // namespace

Substance substance_of(const Collider& collider) {
  if (is_inert(collider)) return Substance::inert;
  return collider.surface.sensor ? Substance::sensor : Substance::solid;
}

Parts::Parts(const Context& context) {
  for (const int side : sides) {
    of[side] = parts_of(context, side);
    std::vector<Bounds> boxes;
    for (const Part& part : of[side]) boxes.push_back(part.bounds);
    trees[side] = BoxTree(boxes);
  }
  find_twins(context, *this, 0);
  find_twins(context, *this, std::numeric_limits<int>::max() - 1);
  for (const int side : sides) {
    for (Part& part : of[side]) {
      if (!part.has_twin) part.counterpart = nearest_in_kind(context, *this, side, part);
    }
  }
  for (const int side : sides) {
    set_aside_walls(context, *this, side);
    set_aside_wall_feelers(context, *this, side);
  }
}

int Parts::find(int side, ColliderId id) const {
  const auto found = std::ranges::lower_bound(of[side], id, {}, &Part::id);
  return found != of[side].end() && found->id == id ? static_cast<int>(found - of[side].begin())
                                                    : no_index;
}

Site site_of(const Parts& parts, int side, const Part& part) {
  Site site{.place = part.center};
  site.bodies[side] = part.id.body;
  site.colliders[side] = part.id.collider;
  if (part.counterpart != no_index) {
    const ColliderId& id = parts.of[other(side)][part.counterpart].id;
    site.bodies[other(side)] = id.body;
    site.colliders[other(side)] = id.collider;
  }
  return site;
}

bool is_behind_walls(const Context& context, int side, Vec2 point) {
  return !context.scene(other(side)).walls &&
         room_to_walls(context.scene(side), point - context.offset(side)) <= context.slack;
}

double skin_allowance(const Context& context) {
  return mitre * std::abs(context.scene(0).rules.skin - context.scene(1).rules.skin);
}

}  // namespace fx2dio::comparison
