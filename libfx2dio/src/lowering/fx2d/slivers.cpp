#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/outlines.hpp"
#include "geometry/polygons.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"

// Fx2D refuses a whole scene for one shape that is tiny, or that float32 rounding dents.
namespace fx2dio::to_fx2d {
namespace {

constexpr double enlargement = 0.002;  // m

/// These return whether the shape had to grow.
bool mend(Circle& circle) {
  if (circle.radius > 2 * fx2d::min_length) return false;
  circle.radius = enlargement;
  return true;
}

bool mend(Polygon& polygon, bool may_grow) {
  std::vector<Vec2>& outline = polygon.vertices;
  outline = sturdy_outline(std::move(outline));
  if (!may_grow || signed_area(outline) >= least_area) return false;
  const Polygon speck = polygon_of({{vertex_mean(outline)}, {2 * enlargement, 2 * enlargement}});
  outline.insert(outline.end(), speck.vertices.begin(), speck.vertices.end());
  outline = sturdy_outline(convex_hull(std::move(outline)));
  return true;
}

}  // namespace

void mend_slivers(Scene& scene, Context& context) {
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      auto* circle = std::get_if<Circle>(&collider.shape);
      auto* polygon = std::get_if<Polygon>(&collider.shape);
      if ((circle != nullptr && mend(*circle)) ||
          (polygon != nullptr && mend(*polygon, !context.native()))) {
        context.reporter.report<codes::shape_enlarged>({collider.location, scene.bodies[i].name},
                                                       body_label(scene, i), enlargement);
      }
    }
  }
}

}  // namespace fx2dio::to_fx2d
