// The engine's welds cannot hold a body of many entities firm, so a rough outline in a few pieces
// moves more like the source than an exact one in many.
#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/passes.hpp"
#include "formats/demi/slots.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lowering/merge_colliders.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::demi {
namespace {

// The depths are shares of the body's size.
constexpr double usual_depth = 0.005;
constexpr std::size_t few_pieces = 4;
constexpr double crowded_depth = 0.03;
/// Past this many fixtures, the depths are those of a part of the body that has this many. Each
/// merge looks that deep into the body, so this bounds its work.
constexpr double most_fixtures_in_view = 200;

/// Cuts off the flattest corners, and returns how far the furthest of them is left outside.
double trim(Polygon& polygon) {
  std::vector<Vec2>& corners = polygon.vertices;
  std::vector<Vec2> removed;
  while (corners.size() > most_polygon_points) {
    const auto area_at = [&](const Vec2& corner) {
      const std::size_t i = &corner - corners.data();
      const Vec2 before = corners[(i + corners.size() - 1) % corners.size()];
      return cross(corner - before, corners[(i + 1) % corners.size()] - corner);
    };
    const auto flattest = std::ranges::min_element(corners, {}, area_at);
    removed.push_back(*flattest);
    corners.erase(flattest);
  }
  double depth = 0;
  for (const Vec2 corner : removed) depth = std::max(depth, signed_distance(polygon, corner));
  return depth;
}

/// Returns how far the outline has moved.
double merge(std::vector<Collider>& colliders, double size) {
  // Merging is for the source's own fixtures, not for those that stand in for its walls.
  const auto added =
      std::stable_partition(colliders.begin(), colliders.end(),
                            [](const Collider& each) { return !each.covers.empty(); });
  const std::vector<Collider> scenery(added, colliders.end());
  colliders.erase(added, colliders.end());
  double depth =
      merge_into_hulls(colliders, {size * usual_depth, few_pieces, size * crowded_depth});
  for (Collider& collider : colliders) {
    if (auto* polygon = std::get_if<Polygon>(&collider.shape))
      depth = std::max(depth, trim(*polygon));
  }
  colliders.insert(colliders.end(), scenery.begin(), scenery.end());
  return depth;
}

}  // namespace

void simplify_outlines(Scene& scene, Lowering& lowering) {
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    const std::size_t before = body.colliders.size();
    if (body.type != BodyType::dynamic || before <= few_pieces) continue;
    Bounds bounds;
    for (const Collider& collider : body.colliders) bounds.include(bounds_of(collider.shape));
    const double size =
        length(bounds.size()) * std::sqrt(std::min(most_fixtures_in_view / before, 1.0));

    const double depth = merge(body.colliders, size);
    if (body.colliders.size() == before) continue;
    lowering.reporter.report<codes::demi_outline_simplified>(
        body, before, body_label(scene, i), counted(body.colliders.size(), "shape"), depth);
  }
}

}  // namespace fx2dio::demi
