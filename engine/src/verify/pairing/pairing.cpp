#include "verify/pairing/pairing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "geometry/box_tree.hpp"
#include "geometry/proximity.hpp"
#include "scene/disjoint_sets.hpp"
#include "verify/pairing/figures.hpp"
#include "verify/pairing/shift.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double alike_area = 0.25;  // share by which a conversion may change a body's area
constexpr double no_misfit = 1e-4;   // what rounding leaves between a body and its copy

// A body that joins more than this stands in for no one joint.
constexpr int most_link_ends = 32;

double relative_gap(double a, double b) {
  return a == b ? 0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
}

bool same_origin(const Figure& a, const Figure& b) {
  return (a.annotated || b.annotated) && a.lineage.role == b.lineage.role &&
         a.lineage.source == b.lineage.source;
}

bool same_name(const Figure& a, const Figure& b) { return !a.name.empty() && a.name == b.name; }

/// Shapes that meet nothing may be there only to give a body its mass.
bool alike(const Figure& a, const Figure& b) {
  if (!a.moves || !b.moves) return false;
  return (a.bare && b.bare) || (a.body->colliders.empty() == b.body->colliders.empty() &&
                                relative_gap(a.area, b.area) <= alike_area);
}

/// Tells apart bodies of one engine that share a place and a size.
double misfit(const Figure& a, const Figure& b) {
  const Body& x = *a.body;
  const Body& y = *b.body;
  const auto same_kind = [](const Collider& p, const Collider& q) {
    return p.filter == q.filter && p.surface == q.surface;
  };
  const bool same_colliders =
      x.colliders.size() == y.colliders.size() &&
      (x.colliders.size() != 1 || same_kind(x.colliders[0], y.colliders[0]));
  return distance(a.center, b.center) + distance(a.pull, b.pull) + relative_gap(a.area, b.area) +
         relative_gap(x.mass.mass, y.mass.mass) + distance(x.velocity, y.velocity) +
         std::abs(x.pose.angle - y.pose.angle) + (same_colliders ? 0 : 1);
}

double distance_to(const Figure& figure, Vec2 offset, Vec2 point) {
  const Vec2 local = to_local(figure.body->pose, point - offset);
  double least = distance(figure.center, point);
  for (const Collider& collider : figure.body->colliders) {
    least = std::min(least, signed_distance(collider.shape, local));
  }
  return least;
}

class Matcher {
 public:
  Matcher(const Scene& a, const Scene& b, double reach)
      : scenes_{&a, &b}, reach_(reach), same_engine_(same_engine(a.rules, b.rules)) {
    figures_ = {figures_of(a), figures_of(b)};
    pairing_.shift = find_shift({landmarks_of(figures_[0]), landmarks_of(figures_[1])}, reach);
    for (Figure& figure : figures_[1]) figure.move_by(offset(1));
    pairing_.wholes.emplace_back();
    for (const int side : sides) {
      pairing_.whole_of[side].assign(figures_[side].size(), no_index);
      std::vector<Bounds> boxes;
      for (const Figure& figure : figures_[side]) boxes.push_back(figure.bounds);
      trees_[side] = BoxTree(boxes);
    }
  }

  Pairing run() {
    pair_in_place();
    for (const int side : sides) attach_pieces(side);
    pair_by_key([](const Figure& figure) { return figure.lineage.source; }, same_origin);
    pair_by_key([](const Figure& figure) { return figure.name; }, same_name);
    for (const int side : sides) {
      attach_pieces(side);
      put_drivers_first(side);
      sort_out_the_rest(side);
    }
    return std::move(pairing_);
  }

 private:
  using Cost = std::optional<double>;

  Vec2 offset(int side) const { return side == 0 ? Vec2{} : -pairing_.shift; }

  bool is_free(int side, int body) const {
    return figures_[side][body].body->active && pairing_.whole_of[side][body] == no_index;
  }

  void add(int whole, int side, int body) {
    pairing_.wholes[whole][side].push_back(body);
    pairing_.whole_of[side][body] = whole;
  }

  void pair(int a, int b) {
    const auto whole = static_cast<int>(pairing_.wholes.size());
    pairing_.wholes.emplace_back();
    add(whole, 0, a);
    add(whole, 1, b);
  }

  /// The body of `side` near `region` that costs least.
  template <class CostOf>
  int cheapest(int side, const Bounds& region, const CostOf& cost_of) const {
    std::pair best{unlimited, no_index};
    trees_[side].for_each_within(region.grown(reach_), [&](int body) {
      if (const Cost cost = cost_of(body)) best = std::min(best, {*cost, body});
      return true;
    });
    return best.second;
  }

  /// Pairs each free moving body with the cheapest free body near its `region`.
  template <class CostOf>
  void pair_near(Bounds (*region)(const Figure&), const CostOf& cost_of) {
    for (int a = 0; a < std::ssize(figures_[0]); ++a) {
      const Figure& figure = figures_[0][a];
      if (!is_free(0, a) || !figure.moves) continue;
      const int b = cheapest(1, region(figure), [&](int body) {
        return is_free(1, body) ? cost_of(figure, figures_[1][body]) : std::nullopt;
      });
      if (b != no_index) pair(a, b);
    }
  }

  // Place comes before name, since names can be dealt out anew and indexes shuffled.
  void pair_in_place() {
    const auto center = [](const Figure& figure) { return Bounds{figure.center, figure.center}; };
    const auto bounds = [](const Figure& figure) { return figure.bounds; };
    const auto strangeness = [](const Figure& a, const Figure& b) {
      return (same_origin(a, b) ? 0 : 2) + (same_name(a, b) ? 0 : 1);
    };
    pair_near(center, [&](const Figure& a, const Figure& b) -> Cost {
      if (!alike(a, b) || misfit(a, b) > no_misfit) return {};
      return strangeness(a, b);
    });
    const auto in_place = [&](const Figure& a, const Figure& b) -> Cost {
      if (!alike(a, b) || distance(a.center, b.center) > reach_) return {};
      return misfit(a, b) + strangeness(a, b) * (same_engine_ ? no_misfit : 1 / no_misfit);
    };
    // Between engines, a bare body may be the link of another in its place. So it comes last,
    // unless that one is bare too and has its name or origin.
    pair_near(center, [&](const Figure& a, const Figure& b) {
      const bool akin = a.bare == b.bare && (!a.bare || same_origin(a, b) || same_name(a, b));
      return same_engine_ || akin ? in_place(a, b) : std::nullopt;
    });
    pair_near(bounds, [&](const Figure& a, const Figure& b) -> Cost {
      if (!b.moves || !(same_origin(a, b) || same_name(a, b))) return {};
      return strangeness(a, b);
    });
    pair_near(bounds, [&](const Figure& a, const Figure& b) -> Cost {
      if (!b.moves || a.bare != b.bare || a.body->colliders.empty() || b.body->colliders.empty())
        return {};
      const double apart = distance_to(a, {}, b.center);
      if (std::min(apart, distance_to(b, offset(1), a.center)) > reach_) return {};
      return distance(a.cluster_center, b.cluster_center) + no_misfit * apart;
    });
    pair_near(center, in_place);
  }

  /// Pairs what has moved away, or moves on one side only.
  template <class KeyOf>
  void pair_by_key(const KeyOf& key_of, bool (*match)(const Figure&, const Figure&)) {
    std::map<std::invoke_result_t<KeyOf, Figure>, int> free;
    for (int b = 0; b < std::ssize(figures_[1]); ++b) {
      const Figure& figure = figures_[1][b];
      if (is_free(1, b) && figure.lineage.role == Role::original) free.emplace(key_of(figure), b);
    }
    for (int a = 0; a < std::ssize(figures_[0]); ++a) {
      const auto found = free.find(key_of(figures_[0][a]));
      if (!is_free(0, a) || found == free.end() || !is_free(1, found->second)) continue;
      const Figure& b = figures_[1][found->second];
      if (match(figures_[0][a], b) && (figures_[0][a].moves || b.moves)) pair(a, found->second);
    }
  }

  /// A piece is locked to a paired body, or else nothing can push either of them.
  void attach_pieces(int side) {
    std::map<int, std::set<int>> wholes_of_cluster;
    for (int whole = 1; whole < std::ssize(pairing_.wholes); ++whole) {
      wholes_of_cluster[figures_[side][pairing_.wholes[whole][side][0]].cluster].insert(whole);
    }
    for (int body = 0; body < std::ssize(figures_[side]); ++body) {
      const Figure& piece = figures_[side][body];
      if (!is_free(side, body) || !piece.moves) continue;
      const std::set<int>& locked = wholes_of_cluster[piece.cluster];
      int whole = locked.size() == 1 ? no_index : whole_under(side, piece, locked);
      if (whole == no_index && !locked.empty()) whole = *locked.begin();
      if (whole != no_index) add(whole, side, body);
    }
  }

  int whole_under(int side, const Figure& piece, const std::set<int>& locked) const {
    const int far = other(side);
    const int body = cheapest(far, {piece.center, piece.center}, [&](int candidate) -> Cost {
      const Figure& figure = figures_[far][candidate];
      const int whole = pairing_.whole_of[far][candidate];
      const bool driven = inverse_mass(*piece.body) == 0 && inverse_mass(*figure.body) == 0;
      if (whole == no_index || whole == terrain || !(driven || locked.contains(whole))) return {};
      const bool named = piece.annotated && piece.lineage.source == candidate;
      return named ? -unlimited : distance_to(figure, offset(far), piece.center);
    });
    return body == no_index ? no_index : pairing_.whole_of[far][body];
  }

  /// A piece that nothing can push carries those that are locked to it, so it is the main body.
  void put_drivers_first(int side) {
    for (Whole& whole : pairing_.wholes) {
      std::stable_partition(whole[side].begin(), whole[side].end(), [&](int body) {
        return inverse_mass(*figures_[side][body].body) == 0;
      });
    }
  }

  void sort_out_the_rest(int side) {
    const std::vector<Figure>& figures = figures_[side];
    const auto is_bare = [&](int body) {
      return is_free(side, body) && figures[body].moves && figures[body].bare;
    };
    DisjointSets linkages(figures.size());
    for (const Joint& joint : scenes_[side]->joints) {
      if (is_bare(joint.body_a) && is_bare(joint.body_b)) linkages.join(joint.body_a, joint.body_b);
    }
    std::vector<int> ends(figures.size());
    for (const Joint& joint : scenes_[side]->joints) {
      if (is_bare(joint.body_a) == is_bare(joint.body_b)) continue;
      ++ends[linkages.leader(is_bare(joint.body_a) ? joint.body_a : joint.body_b)];
    }

    pairing_.linkage_of[side].assign(figures.size(), no_index);
    for (int body = 0; body < std::ssize(figures); ++body) {
      if (!is_free(side, body)) continue;
      const Figure& figure = figures[body];
      const int held = ends[linkages.leader(body)];
      const bool helps = held <= most_link_ends && (held >= 2 || !figure.body->visuals.empty());
      const bool converted = !same_engine_ || figure.lineage.role != Role::original;
      if (!figure.moves) {
        add(terrain, side, body);
      } else if (is_bare(body) && helps && converted) {
        pairing_.linkage_of[side][body] = linkages.leader(body);
      } else {
        pairing_.unpaired[side].push_back(body);
      }
    }
  }

  Both<const Scene*> scenes_;
  double reach_;
  bool same_engine_;
  Both<std::vector<Figure>> figures_;
  Both<BoxTree> trees_;
  Pairing pairing_;
};

}  // namespace

Pairing pair_bodies(const Scene& a, const Scene& b, double reach) {
  return Matcher(a, b, reach).run();
}

}  // namespace fx2dio::comparison
