#include "formats/extent.hpp"

#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "geometry/shapes.hpp"
#include "scene/limits.hpp"

namespace fx2dio {
namespace {

bool is_near(Vec2 point) {
  return std::abs(point.x) <= limits::extent && std::abs(point.y) <= limits::extent;
}

bool is_small(const Shape& shape) {
  const Core core(shape);
  return core.radius() <= limits::extent && std::ranges::all_of(core.points(), is_near);
}

}  // namespace

void check_extent(const Scene& scene, Reporter& reporter) {
  const auto check = [&](bool within, Subject subject) {
    if (within) return;
    reporter.report<codes::limit_exceeded>(subject, "a coordinate or a size in metres",
                                           limits::extent);
  };
  check(is_near(scene.walls.value_or(Vec2{})), scene);
  for (const Body& body : scene.bodies) {
    check(is_near(body.pose.position) && is_near(body.mass.center), body);
    for (const Collider& collider : body.colliders) check(is_small(collider.shape), collider);
    for (const Visual& visual : body.visuals) check(is_small(visual.shape), visual.location);
  }
  for (const Joint& joint : scene.joints) {
    check(is_near(joint.anchor_a) && is_near(joint.anchor_b), joint);
  }
  for (const Image& image : scene.images) {
    check(is_near(image.pose.position) && std::ranges::all_of(image.corners, is_near), image);
  }
}

}  // namespace fx2dio
