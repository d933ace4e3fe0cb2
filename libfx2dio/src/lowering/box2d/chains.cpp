#include <bit>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/shapes.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

/// The walls need these many categories.
constexpr int spare_categories = 2;

/// Whether every segment is open to what falls on it.
bool is_ceiling(const Chain& chain, const Pose& frame, Vec2 gravity) {
  const double side = chain.facing == Facing::left ? 1 : -1;
  for (std::size_t i = 1; i < chain.points.size(); ++i) {
    const Vec2 along = rotated(chain.points[i] - chain.points[i - 1], frame.angle);
    if (side * cross(along, gravity) <= 0) return false;
  }
  return true;
}

/// Takes `bit` from the masks of the bodies that start above the chain. False when there are none.
bool filter_bodies_above(Scene& scene, int owner, const Shape& chain, std::uint16_t bit,
                         Reporter& reporter) {
  const Pose upright{{}, std::atan2(scene.gravity.x, -scene.gravity.y)};
  const Bounds extent = bounds_of(chain, to_local(upright, scene.bodies[owner].pose));
  bool any = false;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const Vec2 at = to_local(upright, body.pose.position);
    const bool is_above = at.x >= extent.lower.x && at.x <= extent.upper.x && at.y > extent.upper.y;
    if (!is_above || gravity_share(body) <= 0 || body.colliders.empty()) continue;
    for (Collider& collider : body.colliders) collider.filter.mask &= ~bit;
    reporter.report<codes::chain_filtered>(body, body_label(scene, i), body_label(scene, owner));
    any = true;
  }
  return any;
}

}  // namespace

void make_chains_two_sided(Scene& scene, Lowering& lowering) {
  // Each ceiling uses up a bit, whether or not it needs one, which bounds the work.
  std::uint16_t unused = unused_categories(scene);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      auto* chain = std::get_if<Chain>(&collider.shape);
      if (chain == nullptr || chain->facing == Facing::both) continue;
      if (collider.filter == Filter{} && std::popcount(unused) > spare_categories &&
          is_ceiling(*chain, scene.bodies[i].pose, scene.gravity)) {
        const std::uint16_t bit = std::bit_floor(unused);
        unused -= bit;
        if (filter_bodies_above(scene, i, collider.shape, bit, lowering.reporter)) {
          collider.filter.category = bit;
        }
      }
      chain->facing = Facing::both;
      lowering.reporter.report<codes::chain_two_sided>(scene.bodies[i], body_label(scene, i));
    }
  }
}

}  // namespace fx2dio::box2d
