#include <gtest/gtest.h>

#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

RayHit cast(const World& world, Vec2 from, Vec2 to) {
  return world.cast_rays({{Ray{from, to}}}).front().value_or(RayHit{});
}

TEST(Rays, LandOnTheSurfaceOfEveryShapeWithoutItsSkin) {
  const Pose pose{{3, 4}, 0.7};
  for (const Shape& shape :
       {Shape(Circle{{0.1, 0}, 1}), Shape(Capsule{{-1, 0}, {1, 0}, 0.5}), Shape(box(2, 1)),
        Shape(Polygon{box(2, 1).vertices, 0.3}), Shape(Edge{{-1, 0}, {1, 0}}),
        Shape(Chain{{{-1, -1}, {1, -1}, {0, 1}, {-1, -1}}})}) {
    Scene scene;
    add_fixed(scene, shape, pose);
    const World world(scene);
    const Shape placed = transformed(shape, pose);
    for (int spoke = 0; spoke < 50; ++spoke) {
      const Vec2 reach = rotated({5, 0}, 2 * pi * spoke / 50);
      const RayHit hit = cast(world, pose.position + reach, pose.position - reach);
      ASSERT_EQ(hit.collider, (ColliderId{0, 0})) << shape.index() << " " << spoke;
      EXPECT_NEAR(signed_distance(placed, hit.point), 0, 1e-4);
      EXPECT_NEAR(signed_distance(placed, hit.point + 0.01 * hit.normal), 0.01, 1e-4);
      EXPECT_LT(dot(hit.normal, -reach), 0);
      EXPECT_LE(hit.fraction, 0.5001);
    }
  }
}

TEST(Rays, FindTheNearestSolidColliderWhereItIsNow) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  const int ball = add_dynamic(scene, Circle{{}, 0.5}, {{0, 20}});
  add_fixed(scene, box(1, 1), {{0, 8}}, {.sensor = true});
  World world(scene);
  EXPECT_EQ(cast(world, {0, 10}, {0, -5}).collider.body, 0);
  EXPECT_EQ(cast(world, {0, 10}, {0, 1}).collider.body, no_index);
  run_for(world, 180);
  EXPECT_EQ(cast(world, {0, 10}, {0, -5}).collider.body, ball);
  EXPECT_EQ(cast(world, {0, 0.5}, {0, -5}).collider.body, 0) << "it starts inside the ball";
}

TEST(Rays, PassThroughTheBackOfAOneSidedChain) {
  Scene scene;
  add_fixed(scene, Chain{{{-1, 0}, {0, 0}, {1, 0}}, Facing::left});
  const World world(scene);
  EXPECT_EQ(cast(world, {0, 1}, {0, -1}).fraction, 0.5);
  EXPECT_EQ(cast(world, {0, -1}, {0, 1}).collider.body, no_index);
}

}  // namespace
}  // namespace fx2dio::testing
