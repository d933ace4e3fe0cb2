#include <set>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/outlines.hpp"
#include "geometry/polygons.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"
#include "scene/solids.hpp"

namespace fx2dio::box2d {
namespace {

/// m. Two polygons rest twice this far apart in Box2D.
constexpr double inset = share_of_skin_kept * Rules{}.skin;

/// The moving, sharp polygons that start within the skin of another, without sinking into it.
std::set<std::pair<int, int>> stacked_polygons(const Scene& scene) {
  const JointedPairs jointed(scene);
  const Solids solids(scene, jointed);
  const auto is_block = [&](const Solid& solid) {
    const auto* polygon = std::get_if<Polygon>(&solids.collider(solid).shape);
    return solid.moves && polygon != nullptr && polygon->radius == 0;
  };
  std::set<std::pair<int, int>> stacked;
  solids.for_each_near(2 * inset, [&](const Solid& a, const Solid& b) {
    if (!is_block(a) || !is_block(b) || std::abs(solids.gap_between(a, b)) >= 2 * inset) return;
    stacked.insert({{a.ref.body, a.ref.collider}, {b.ref.body, b.ref.collider}});
  });
  return stacked;
}

}  // namespace

void inset_stacks(Scene& scene, Lowering& lowering) {
  if (scene.rules.skin != 0) return;
  for (const auto& [body, collider] : stacked_polygons(scene)) {
    auto& outline = std::get<Polygon>(scene.bodies[body].colliders[collider].shape).vertices;
    std::vector<Vec2> smaller = grown_outline(outline, -inset);
    if (!is_strictly_convex(smaller) || signed_area(smaller) < signed_area(outline) / 2) continue;
    outline = std::move(smaller);
    lowering.reporter.report<codes::skin_inset>(scene.bodies[body], body_label(scene, body), inset);
  }
}

}  // namespace fx2dio::box2d
