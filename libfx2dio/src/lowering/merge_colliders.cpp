#include "lowering/merge_colliders.hpp"

#include <algorithm>
#include <queue>
#include <set>
#include <tuple>

#include "geometry/box_tree.hpp"
#include "geometry/mass.hpp"
#include "geometry/outlines.hpp"
#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio {
namespace {

constexpr std::size_t most_vertices = 24;
constexpr std::size_t most_offers = 16;  // for each collider, and after each merge
constexpr double seam = 1e-4;            // m

std::vector<Bounds> boxes_of(const std::vector<Collider>& colliders, double margin) {
  std::vector<Bounds> boxes;
  boxes.reserve(colliders.size());
  for (const Collider& collider : colliders)
    boxes.push_back(bounds_of(collider.shape).grown(margin));
  return boxes;
}

/// `keeper` takes the shape and stands for both; `other` is left covering nothing.
void absorb(Collider& keeper, Collider& other, Shape shape) {
  keeper.shape = std::move(shape);
  keeper.covers.insert(keeper.covers.end(), other.covers.begin(), other.covers.end());
  other.covers.clear();
}

void erase_absorbed(std::vector<Collider>& colliders) {
  std::erase_if(colliders, [](const Collider& collider) { return collider.covers.empty(); });
}

/// The hull of two shapes, with round parts drawn by their inscribed polygons.
std::vector<Vec2> hull_of(const Shape& a, const Shape& b) {
  constexpr int circle_sides = 16;
  std::vector<Vec2> points;
  points.reserve(2 * most_vertices);
  for (const Shape* shape : {&a, &b}) {
    const Core core(*shape);
    const int around = core.radius() > 0 ? circle_sides : 1;
    for (int k = 0; k < around; ++k) {
      const Vec2 spoke = rotated({core.radius(), 0}, 2 * pi * k / circle_sides);
      for (const Vec2 point : core.points()) points.push_back(point + spoke);
    }
  }
  return convex_hull(std::move(points));
}

void merge_if_convex(Collider& a, Collider& b) {
  const auto* first = std::get_if<Polygon>(&a.shape);
  const auto* second = std::get_if<Polygon>(&b.shape);
  if (first == nullptr || second == nullptr || first->radius > 0 || second->radius > 0 ||
      a.surface != b.surface || a.filter != b.filter) {
    return;
  }
  std::vector<Vec2> hull = hull_of(a.shape, b.shape);
  const double parts = signed_area(first->vertices) + signed_area(second->vertices);
  if (std::abs(signed_area(hull) - parts) > seam * std::sqrt(parts)) return;
  if (separation(a.shape, b.shape) < -seam) return;  // an overlap could hide a gap
  hull = sturdy_outline(std::move(hull));
  if (hull.size() > most_vertices) return;
  absorb(a, b, Polygon{std::move(hull)});
}

bool feel_alike(const Collider& a, const Collider& b) {
  constexpr double unnoticed = 0.11;
  return !a.surface.sensor && !b.surface.sensor && !is_line(a.shape) && !is_line(b.shape) &&
         a.filter == b.filter &&
         std::abs(a.surface.dynamic_friction - b.surface.dynamic_friction) < unnoticed &&
         std::abs(a.surface.restitution - b.surface.restitution) < unnoticed;
}

bool encloses(const Shape& outer, const Shape& inner) {
  if (!bounds_of(outer).grown(seam).contains(bounds_of(inner))) return false;
  const Core core(inner);
  return std::all_of(core.points().begin(), core.points().end(), [&](Vec2 point) {
    return signed_distance(outer, point) + core.radius() <= seam;
  });
}

bool has_corners(const Shape& shape, Vec2 first, Vec2 second) {
  const auto* polygon = std::get_if<Polygon>(&shape);
  return polygon != nullptr && std::ranges::count(polygon->vertices, first) > 0 &&
         std::ranges::count(polygon->vertices, second) > 0;
}

/// Greedy agglomeration. A merge costs the distance by which its hull stands off the whole body,
/// so growing into the body's own inside is free.
class HullMerger {
 public:
  HullMerger(std::vector<Collider>& colliders, const MergeLimits& limits)
      : colliders_(colliders),
        limits_(limits),
        versions_(colliders.size()),
        depths_(colliders.size()),
        neighbours_(colliders.size()),
        true_boxes_(boxes_of(colliders, 0)) {
    for (const Collider& collider : colliders) {
      true_shapes_.push_back(collider.shape);
      true_filters_.push_back(collider.surface.sensor ? std::optional<Filter>{} : collider.filter);
    }
  }

  double run() {
    std::size_t budget = most_offers * colliders_.size();
    for_each_overlap(boxes_of(colliders_, limits_.depth), [&](int a, int b) {
      if (feel_alike(colliders_[a], colliders_[b])) {
        neighbours_[a].insert(b);
        neighbours_[b].insert(a);
        offer(a, b);
      }
      return --budget > 0;
    });

    for (std::size_t pieces = colliders_.size(); !offers_.empty();) {
      const auto [depth, a, b, version, measured] = offers_.top();
      offers_.pop();
      if (version != versions_[a] + versions_[b]) continue;
      if (depth > (pieces > limits_.pieces ? limits_.crowded_depth : limits_.depth)) break;
      if (!measured) {
        offers_.emplace(depth_of(colliders_[a], colliders_[b], depth), a, b, version, true);
        continue;
      }
      depths_[a] = depths_[b] = std::max({depth, depths_[a], depths_[b]});
      merge(a, b);
      --pieces;
    }
    erase_absorbed(colliders_);
    return std::ranges::max(depths_);
  }

 private:
  /// Depth, both colliders, their versions' sum, and whether the depth is measured. Most offers are
  /// outdated before their turn, so until then it is only the least that it could be.
  using Offer = std::tuple<double, int, int, int, bool>;

  /// The distance from the point to the body, or `enough` if it is no more than that.
  double stand_off(Vec2 point, const Filter& filter, double enough) {
    double nearest = limits_.crowded_depth + seam;
    const auto look_at = [&](int i) {
      if (true_filters_[i] != filter) return true;
      nearest = std::min(nearest, signed_distance(true_shapes_[i], point));
      if (nearest <= enough) last_hit_ = i;
      return nearest > enough;
    };
    // Most points lie on the body, often in the same shape as the one before.
    if (look_at(last_hit_))
      true_boxes_.for_each_within(Bounds{point, point}.grown(nearest), look_at);
    return std::max(nearest, enough);
  }

  bool crowds_a_neighbour(const Shape& hull, const Shape& a, const Shape& b) const {
    const Bounds box = bounds_of(hull).grown(limits_.depth);
    return std::ranges::any_of(limits_.neighbours, [&](const Shape& neighbour) {
      if (!box.overlaps(bounds_of(neighbour))) return false;
      constexpr double unnoticed = 0.005;  // m
      const double gap = separation(hull, neighbour) + unnoticed;
      return gap < limits_.depth && gap < separation(a, neighbour) &&
             gap < separation(b, neighbour);
    });
  }

  /// `known` is how far the two already stand off, which spares a second look at their own sides.
  double depth_of(const Collider& a, const Collider& b, double known) {
    // Flat sides spoil a round shape's rolling more than their depth suggests.
    double depth = 0.1 * std::max(Core(a.shape).radius(), Core(b.shape).radius());
    if (depth > limits_.crowded_depth) return unlimited;
    const Shape merged = Polygon{hull_of(a.shape, b.shape)};
    if (crowds_a_neighbour(merged, a.shape, b.shape)) return unlimited;
    const std::vector<Vec2>& hull = std::get<Polygon>(merged).vertices;
    depth = std::max(depth, known);
    for (std::size_t i = 0; i < hull.size(); ++i) {
      const Vec2 from = hull[i];
      const Vec2 to = hull[(i + 1) % hull.size()];
      if (distance(from, to) < 2 * depth || has_corners(a.shape, from, to) ||
          has_corners(b.shape, from, to)) {
        continue;
      }
      for (const Vec2 point : {midpoint(from, to), 0.8 * from + 0.2 * to, 0.2 * from + 0.8 * to}) {
        depth = stand_off(point, a.filter, depth);
        if (depth > limits_.crowded_depth) return unlimited;
      }
    }
    return stand_off(vertex_mean(hull), a.filter, depth);
  }

  void offer(int a, int b) {
    const Shape& first = colliders_[a].shape;
    const Shape& second = colliders_[b].shape;
    const bool free = encloses(first, second) || encloses(second, first);
    offers_.emplace(free ? 0 : std::max(depths_[a], depths_[b]), a, b, versions_[a] + versions_[b],
                    free);
  }

  void merge(int a, int b) {
    if (area_of(colliders_[a].shape) < area_of(colliders_[b].shape)) std::swap(a, b);
    Collider& keeper = colliders_[a];
    Collider& other = colliders_[b];
    absorb(keeper, other,
           encloses(keeper.shape, other.shape)
               ? keeper.shape
               : Polygon{sturdy_outline(hull_of(keeper.shape, other.shape))});
    ++versions_[a];
    ++versions_[b];
    neighbours_[a].merge(neighbours_[b]);
    std::erase_if(neighbours_[a], [&](int n) { return n == a || colliders_[n].covers.empty(); });
    std::size_t offers = 0;
    for (const int neighbour : neighbours_[a]) {
      neighbours_[neighbour].insert(a);
      if (++offers <= most_offers) offer(a, neighbour);
    }
  }

  std::vector<Collider>& colliders_;
  const MergeLimits& limits_;
  std::vector<int> versions_;   // raised at each change, which outdates a collider's offers
  std::vector<double> depths_;  // how far each stands off the body
  std::vector<std::set<int>> neighbours_;
  BoxTree true_boxes_;
  std::vector<Shape> true_shapes_;
  std::vector<std::optional<Filter>> true_filters_;  // none for a sensor
  int last_hit_ = 0;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
};

}  // namespace

void merge_convex_neighbours(std::vector<Collider>& colliders, bool across_names) {
  for (std::size_t before = 0; colliders.size() > 1 && colliders.size() != before;) {
    before = colliders.size();
    std::size_t budget = 2 * most_offers * before;
    for_each_overlap(boxes_of(colliders, seam), [&](int a, int b) {
      Collider& first = colliders[a];
      Collider& second = colliders[b];
      const bool alike =
          across_names || (first.name == second.name && first.properties == second.properties);
      if (alike && !first.covers.empty() && !second.covers.empty()) merge_if_convex(first, second);
      return --budget > 0;
    });
    erase_absorbed(colliders);
  }
}

double merge_into_hulls(std::vector<Collider>& colliders, const MergeLimits& limits) {
  return colliders.size() > 1 ? HullMerger(colliders, limits).run() : 0;
}

}  // namespace fx2dio
