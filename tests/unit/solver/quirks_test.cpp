// The weaknesses of Fx2D that no probe turns on. Each is shown with its rule and without.
#include <gtest/gtest.h>

#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

class Quirk : public ::testing::Test {
 protected:
  BodyState last_body(bool Quirks::*quirk, bool on, int steps) {
    scene.rules.quirks.*quirk = on;
    World world(scene);
    run_for(world, steps);
    return world.state(static_cast<int>(scene.bodies.size()) - 1);
  }

  Scene scene = empty_scene(Method::xpbd);
};

TEST_F(Quirk, AnOffsetStaysWhileItsBodyTurns) {
  Body& arm = scene.bodies[add_fixed(scene, Circle{{0, 2}, 1})];
  arm.colliders[0].placement.pose.position = {0, 2};
  arm.type = BodyType::kinematic;
  arm.angular_velocity = pi;
  for (const bool on : {true, false}) {
    scene.rules.quirks.offsets_ignore_rotation = on;
    World world(scene);
    run_for(world, 60);
    const RayHit hit = world.cast_rays({{Ray{{0, 5}, {0, -5}}}}).front().value_or(RayHit{});
    EXPECT_NEAR(hit.point.y, on ? 3 : -1, 1e-3);
  }
}

TEST_F(Quirk, ABallInsideAPolygonIsFree) {
  scene.gravity = {};
  add_fixed(scene, box(10, 4));
  add_dynamic(scene, Circle{{}, 0.5}, {{0, 1}});
  EXPECT_EQ(last_body(&Quirks::round_shapes_meet_boundaries_only, true, 5).pose.position.y, 1);
  EXPECT_NEAR(last_body(&Quirks::round_shapes_meet_boundaries_only, false, 5).pose.position.y, 2.5,
              1e-3);
}

TEST_F(Quirk, ACapsuleOnOnePointNeverLiesStill) {
  add_floor(scene, {1, 1});
  add_dynamic(scene, Capsule{{-1, 0}, {1, 0}, 0.5}, {{0, 0.5}}, {1, 1});
  scene.rules.allow_sleep = false;
  EXPECT_GT(std::abs(last_body(&Quirks::capsules_touch_once, true, 60).angular_velocity), 1e-3);
  EXPECT_LT(std::abs(last_body(&Quirks::capsules_touch_once, false, 60).angular_velocity), 1e-4);
}

TEST_F(Quirk, ASlidersLimitTurnsItsParentTheWrongWay) {
  scene.gravity = {};
  add_dynamic(scene, box(1, 1));
  add_dynamic(scene, box(1, 1), {{0, 2}});
  scene.bodies[1].velocity = {0.1, 0};
  add_joint(scene, Prismatic{.limit = {true, 0, 0}}, 0, 1, {0, 2}, {0, 2});
  // The two keep their angular momentum of 0.1 about a moment of inertia of 7/3.
  const double spin = -0.1 * 3 / 7;
  EXPECT_NEAR(last_body(&Quirks::slider_limits_twist, false, 30).pose.angle, spin / 2, 0.002);
  EXPECT_GT(std::abs(last_body(&Quirks::slider_limits_twist, true, 30).pose.angle - spin / 2),
            0.01);
}

TEST_F(Quirk, ABulletTunnels) {
  add_fixed(scene, box(0.05, 10), {{5.3, 0}});
  for (const Shape& shape : {Shape(Circle{{}, 0.05}), Shape(box(0.1, 0.1))}) {
    Body& shot = scene.bodies[add_dynamic(scene, shape)];
    shot.velocity = {840, 0};
    shot.bullet = true;
    EXPECT_GT(last_body(&Quirks::bullets_ignored, true, 2).pose.position.x, 20);
    EXPECT_NEAR(last_body(&Quirks::bullets_ignored, false, 2).pose.position.x, 5.225, 0.02);
    scene.bodies.pop_back();
  }
}

// In five seconds Fx2D 85fa718 lets the top of ten rows sink by 1 cm, and that of twenty by 4 m.
TEST_F(Quirk, ATallPyramidFalls) {
  for (const int rows : {10, 20}) {
    scene = pyramid_scene(Method::xpbd, rows);
    const double sunk =
        rows - 0.5 - last_body(&Quirks::friction_per_point, true, 300).pose.position.y;
    EXPECT_TRUE(rows == 10 ? sunk < 0.03 : sunk > 2) << sunk;
  }
}

}  // namespace
}  // namespace fx2dio::testing
