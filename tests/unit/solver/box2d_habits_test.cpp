// Where Box2D departs from what a level seems to say. The figures are Box2D 2.3.1's.
#include <gtest/gtest.h>

#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

class Box2dHabit : public ::testing::Test {
 protected:
  BodyState after(int steps, int body = 1) const {
    World world(scene);
    run_for(world, steps);
    return world.state(body);
  }
  /// A body of 1 kg, jointed to a fixed one at the origin.
  void hang(const JointKind& kind, Vec2 place = {}, double inertia = 1) {
    add_fixed(scene, Circle{{}, 0.1});
    scene.bodies[add_dynamic(scene, box(1, 1), {place})].mass = {1, {}, inertia};
    add_joint(scene, kind, 0, 1, {}, {});
  }

  Scene scene = empty_scene(Method::impulse);
};

TEST_F(Box2dHabit, AFixedBodyWithAVelocityTravelsWhileItIsTouchedWhereItStarted) {
  scene.bodies[add_fixed(scene, box(6, 1), {{0, -0.5}}, {0.5, 0.5})].velocity = {2, 0};
  add_dynamic(scene, box(1, 1), {{0, 1}}, {0.5, 0.5});
  EXPECT_EQ(after(15, 0).pose.position.x, 0);
  EXPECT_NEAR(after(120, 0).pose.position.x, 3.387, 0.03);
  EXPECT_NEAR(after(120).pose.position.x, 3.369, 0.01);
  EXPECT_NEAR(after(180, 0).pose.position.x, 3.887, 0.03);
  EXPECT_NEAR(after(180).pose.position.y, -2.36, 0.01);
}

TEST_F(Box2dHabit, AFixedBodyWithAVelocityTakesAlongWhatItHolds) {
  hang(Revolute{});
  scene.bodies[0].velocity = {0.5, 0};
  EXPECT_NEAR(after(120).pose.position.x, 1, 1e-3);
}

TEST_F(Box2dHabit, AWheelsSpringGrowsWithTheSquareOfItsAxis) {
  hang(Wheel{.axis = {0, 0.5}, .spring = {2, 1}});
  EXPECT_NEAR(after(120).pose.position.y, -0.2537, 1e-3);
}

TEST_F(Box2dHabit, AWheelOnALongAxisBlowsUp) {
  hang(Wheel{.axis = {1.2, 1.6}, .spring = {2, 1}});
  World world(scene);
  run_for(world, 120);
  EXPECT_TRUE(world.blow_up());
}

TEST_F(Box2dHabit, AMotorWithANegativeBoundPushesAllTheTime) {
  hang(Revolute{.motor = {true, -1, -2}});
  EXPECT_NEAR(after(60).angular_velocity, 2, 1e-3);
}

TEST_F(Box2dHabit, AMotorOnALongArmLagsAndThenOvershoots) {
  scene.gravity = {};
  hang(Revolute{.motor = {true, 1, 10'000}}, {2, 0}, 0.1);
  EXPECT_NEAR(after(6).pose.angle, 0.0902, 1e-4);
  EXPECT_NEAR(after(6).angular_velocity, 1.480, 1e-3);
}

TEST_F(Box2dHabit, AMotorThatStrainsAtItsLimitDoesNotShakeTheNextHinge) {
  hang(Revolute{.limit = {true, -0.6, 0.6}}, {1, 0}, 0.1);
  scene.bodies[add_dynamic(scene, box(1, 1), {{3, 0}})].mass = {1, {}, 0.1};
  add_joint(scene, Revolute{.limit = {true, -0.3, 0.3}, .motor = {true, -2, 1000}}, 1, 2, {2, 0},
            {2, 0});
  EXPECT_NEAR(after(60, 2).angular_velocity, 0.103, 0.005);
}

TEST_F(Box2dHabit, AHingeThatIsJustPastItsLimitGetsEveryPass) {
  scene.gravity = {};
  hang(Revolute{.limit = {true, 0.065, 1}}, {0.1, 0}, 0.1);
  EXPECT_NEAR(after(1).pose.angle, 0.03007, 1e-4);
}

TEST_F(Box2dHabit, AHingeCreepsBackWithinItsLimitAndStaysAwakeUntilThen) {
  scene.gravity = {};
  hang(Revolute{.limit = {true, 5, 6}}, {1, 0}, 0.3);
  EXPECT_NEAR(after(6).pose.angle, 0.581, 0.005);
  EXPECT_NEAR(after(120).pose.angle, 5, 0.05);
}

TEST_F(Box2dHabit, SubSteppingSpendsAStepOnEachImpact) {
  scene.gravity = {};
  scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {}, {.restitution = 1})].velocity = {50, 1};
  for (const double x : {2, -2}) add_fixed(scene, box(1, 18), {{x, 0}});
  EXPECT_NEAR(after(120, 0).pose.position.y, 2, 1e-3);
  scene.rules.stop_at_first_impact = true;
  EXPECT_NEAR(after(120, 0).pose.position.y, 1.5, 1e-3);
}

// This figure is Box2D 2.4.1's. Another order of the joints doubles it.
TEST_F(Box2dHabit, AChainStretchesAsFar) {
  scene = chains_scene(Method::impulse, 50);
  World world(scene);
  run_for(world, 120);
  EXPECT_NEAR(drift_of(scene, [&](int body) { return world.state(body).pose; }), 0.028, 0.005);
}

}  // namespace
}  // namespace fx2dio::testing
