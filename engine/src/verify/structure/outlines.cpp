#include "verify/structure/outlines.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::comparison {
namespace {

constexpr int arc_points = 32;   // around a full circle; the chords cut off 0.5% of the radius
constexpr int bisections = 20;   // find where a cover ends to a millionth of a side
constexpr int gap_samples = 16;  // along an uncovered side, to measure how far off it is

std::string_view name_of(Substance substance) {
  if (substance == Substance::solid) return "solid";
  return substance == Substance::sensor ? "a sensor" : "filtered out of every contact";
}

std::vector<Vec2> outline_of(const Shape& shape) {
  const Core core(shape);
  if (core.radius() == 0) return {core.points().begin(), core.points().end()};
  std::vector<Vec2> points;
  for (int i = 0; i < arc_points; ++i) {
    const Vec2 outward = rotated({core.radius(), 0}, 2 * pi * i / arc_points);
    for (const Vec2 point : core.points()) points.push_back(point + outward);
  }
  return convex_hull(std::move(points));
}

/// A point of one side's outline and its distance from the other side's.
struct Bare {
  double gap = 0;
  Vec2 point;
};

/// The other side's parts around one part.
class Cover {
 public:
  Cover(const Parts& parts, int side, const Part& part, double tolerance)
      : parts_(parts), far_(other(side)), part_(part), tolerance_(tolerance) {}

  /// The worst point that is not covered. Spokes from the centre tell a filled shape from a hollow.
  std::optional<Bare> find_bare(std::span<const Vec2> outline) const {
    if (part_.counterpart != no_index) {
      const Part& likeliest = parts_.of[far_][part_.counterpart];
      const auto covered = [&](Vec2 point) { return covers(likeliest, point); };
      if (std::ranges::all_of(outline, covered)) return {};
    }
    std::optional<Bare> worst;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      for (const Vec2 to : {outline[(i + 1) % outline.size()], part_.center}) {
        const std::optional<Bare> bare = bare_between(outline[i], to);
        if (bare && (!worst || bare->gap > worst->gap)) worst = bare;
      }
    }
    return worst;
  }

 private:
  bool is_kin(const Part& near) const {
    return near.whole == part_.whole && near.substance == part_.substance;
  }

  bool covers(const Part& near, Vec2 point) const {
    return is_kin(near) && signed_distance(near.shape, point) <= tolerance_;
  }

  /// Walks from one convex cover to the next, so that no hole is too short to be found.
  std::optional<Bare> bare_between(Vec2 from, Vec2 to) const {
    const auto at = [&](double share) { return from + share * (to - from); };
    const double stride = std::max(tolerance_ / 4 / distance(from, to), 1e-6);
    for (double start = 0;;) {
      double reached = -1;
      parts_.trees[far_].for_each_within(
          Bounds{at(start), at(start)}.grown(tolerance_), [&](int index) {
            const Part& near = parts_.of[far_][index];
            if (covers(near, at(start))) reached = std::max(reached, end_of_cover(near, at, start));
            return reached < 1;
          });
      if (reached >= 1) return {};
      if (reached < 0) return widest_gap(at(start), to);
      start = std::min(1.0, reached + stride);
    }
  }

  template <class At>
  double end_of_cover(const Part& near, const At& at, double inside) const {
    double outside = 1;
    if (covers(near, at(outside))) return 1;
    for (int i = 0; i < bisections; ++i) {
      const double middle = (inside + outside) / 2;
      (covers(near, at(middle)) ? inside : outside) = middle;
    }
    return inside;
  }

  Bare widest_gap(Vec2 from, Vec2 to) const {
    Bare worst;
    for (int i = 0; i <= gap_samples; ++i) {
      const Vec2 point = from + (static_cast<double>(i) / gap_samples) * (to - from);
      const double gap = gap_at(point);
      if (gap > worst.gap) worst = {gap, point};
    }
    return worst;
  }

  /// Infinite when there is nothing within the part's own size.
  double gap_at(Vec2 point) const {
    const double furthest = length(part_.bounds.size()) + 4 * tolerance_;
    for (double reach = std::max(2 * tolerance_, furthest / 1024); reach < 4 * furthest;
         reach *= 4) {
      double gap = unlimited;
      parts_.trees[far_].for_each_within(Bounds{point, point}.grown(reach), [&](int index) {
        const Part& near = parts_.of[far_][index];
        if (is_kin(near)) gap = std::min(gap, signed_distance(near.shape, point));
        return true;
      });
      if (gap <= reach) return gap;
    }
    return unlimited;
  }

  const Parts& parts_;
  int far_;
  const Part& part_;
  double tolerance_;
};

class OutlineCheck {
 public:
  OutlineCheck(const Context& context, const Parts& parts, Differences& differences)
      : context_(context), parts_(parts), differences_(differences) {}

  void run() {
    for (const int side : sides) {
      for (const Part& part : parts_.of[side]) check(side, part);
    }
    for (const auto& [key, worst] : worst_) report(worst);
  }

 private:
  struct Flaw {
    int side;
    const Part* part;
    Bare bare;
    double tolerance;
  };

  void check(int side, const Part& part) {
    if (!part.has_twin) differences_.deny_identity();
    const Part* counterpart =
        part.counterpart == no_index ? nullptr : &parts_.of[other(side)][part.counterpart];
    if (counterpart != nullptr && counterpart->substance != part.substance) {
      if (side == 0 || counterpart->counterpart == no_index)
        compare_substances(side, part, *counterpart);
      return;
    }
    if (counterpart != nullptr && side == 0) compare_lines(part, *counterpart);
    if (part.has_twin || part.substance == Substance::inert) return;

    const double size = std::max(part.bounds.size().x, part.bounds.size().y);
    const double own = is_line(part.shape) ? unlimited : context_.tolerances.value * size;
    const double tolerance =
        std::min(own, context_.slack) + skin_allowance(context_) + context_.rounding;
    const std::vector<Vec2> outline = outline_of(part.shape);
    const std::optional<Bare> bare = Cover(parts_, side, part, tolerance).find_bare(outline);
    if (bare) return note({side, &part, *bare, tolerance});
    // Within one engine, a shape that was touched at all may explain a parting.
    if (context_.same_engine && side == 0) {
      differences_.add<codes::body_differs>(
          site_of(parts_, side, part), {.share = 0.5},
          "the outline of " + body_label(context_.scene(0), part.id.body), "drawn one way",
          "a little otherwise");
    }
  }

  /// Keeps the worst flaw of each moving whole, and of each collider of the terrain.
  void note(const Flaw& flaw) {
    const Part& part = *flaw.part;
    const bool own_key = part.whole == terrain;
    const Site site = site_of(parts_, flaw.side, part);
    const int side = site.bodies[0] == no_index ? 1 : 0;
    const Key key = own_key ? Key{terrain, side, site.bodies[side], site.colliders[side]}
                            : Key{part.whole, 0, 0, 0};
    Flaw& worst = worst_.emplace(key, flaw).first->second;
    if (flaw.bare.gap > worst.bare.gap) worst = flaw;
  }

  void report(const Flaw& flaw) {
    const auto& [side, part, bare, tolerance] = flaw;
    Site site = site_of(parts_, side, *part);
    site.place = bare.point;
    if (part->whole != terrain) {
      site.bodies = context_.main_bodies(part->whole);
      site.colliders = neither;
    }
    const std::string label = label_of(context_, site.bodies);
    differences_.add<codes::shape_differs>(
        site, {bare.gap, "m", std::max(bare.gap / tolerance, std::nextafter(1.0, 2.0))},
        part->substance == Substance::sensor ? "a sensor of " + label : label, bare.point.x,
        bare.point.y, word_for(side),
        std::isinf(bare.gap) ? "nothing like it is near"
                             : fmt::format("stops {:.3g} m short of it", bare.gap),
        word_for(other(side)));
  }

  void compare_substances(int side, const Part& part, const Part& counterpart) {
    const Site site = site_of(parts_, side, part);
    if (std::exchange(last_reported_, part.id) == part.id) return;
    Both<Substance> substances;
    substances[side] = part.substance;
    substances[other(side)] = counterpart.substance;
    Difference& difference = differences_.add<codes::surface_differs>(
        site, {}, label_of(context_, site.bodies), name_of(substances[0]), name_of(substances[1]));
    difference.finding.aspect = "sensor";
    difference.decisive = context_.same_engine || substances[0] == Substance::solid ||
                          substances[1] == Substance::solid;
  }

  /// Which sides of a line collide, and how it joins its neighbours.
  void compare_lines(const Part& a, const Part& b) {
    const Both<const Edge*> edges{std::get_if<Edge>(&a.shape), std::get_if<Edge>(&b.shape)};
    if (edges[0] == nullptr || edges[1] == nullptr) return;
    const auto same = [&](const std::optional<Vec2>& p, const std::optional<Vec2>& q) {
      return p && q ? distance(*p, *q) <= context_.rounding : p == q;
    };
    if (a.facing != b.facing || !same(edges[0]->ghosts.before, edges[1]->ghosts.before) ||
        !same(edges[0]->ghosts.after, edges[1]->ghosts.after)) {
      differences_.deny_identity();
    }
    const Both<Vec2> normals{solid_side(*edges[0], a.facing), solid_side(*edges[1], b.facing)};
    if (distance(normals[0], normals[1]) < 1 - 1e-9 || std::exchange(last_reported_, a.id) == a.id)
      return;
    const auto text = [](Vec2 normal) {
      return normal == Vec2{} ? "solid on both sides"
                              : fmt::format("solid only towards ({:.2f}, {:.2f})", normal.x + 0.0,
                                            normal.y + 0.0);
    };
    const Site site = site_of(parts_, 0, a);
    Difference& difference = differences_.add<codes::surface_differs>(
        site, {}, "a line of " + label_of(context_, site.bodies), text(normals[0]),
        text(normals[1]));
    difference.finding.aspect = "facing";
    // Two chains of opposite direction may stand for one that has two sides; thrown balls tell.
    difference.decisive = context_.same_engine;
  }

  static Vec2 solid_side(const Edge& edge, Facing facing) {
    if (facing == Facing::both) return {};
    return (facing == Facing::left ? 1 : -1) * perpendicular(normalized(edge.b - edge.a));
  }

  using Key = std::array<int, 4>;

  const Context& context_;
  const Parts& parts_;
  Differences& differences_;
  std::map<Key, Flaw> worst_;
  ColliderId last_reported_;  // a chain's segments come in a row, and one report is enough
};

}  // namespace

void compare_outlines(const Context& context, const Parts& parts, Differences& differences) {
  OutlineCheck(context, parts, differences).run();
}

}  // namespace fx2dio::comparison
