#include <gtest/gtest.h>

#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

/// A fixed frame at the origin, and a unit box of 1 kg two metres to its right.
class Joints : public ::testing::TestWithParam<Method> {
 protected:
  static constexpr Vec2 start{2, 0};

  Joints() {
    add_fixed(scene, Circle{{}, 0.1});
    add_dynamic(scene, box(1, 1), {start});
  }
  Body& load() { return scene.bodies[1]; }
  Joint& join(const JointKind& kind, Vec2 anchor_a = {}, Vec2 anchor_b = {}) {
    return scene.joints[add_joint(scene, kind, 0, 1, anchor_a, anchor_b)];
  }
  BodyState after(int steps) const {
    World world(scene);
    run_for(world, steps);
    EXPECT_FALSE(world.blow_up());
    return world.state(1);
  }

  Scene scene = empty_scene(GetParam());
};

TEST_P(Joints, AHingeRestsOnItsLimit) {
  join(Revolute{.limit = {true, -0.5, 0.5}});
  EXPECT_NEAR(after(180).pose.angle, -0.5, 0.04);
}

TEST_P(Joints, AMotorHoldsItsSpeedUntilItsEffortRunsOut) {
  Motor& motor =
      std::get<Revolute>(join(Revolute{.motor = {true, 2, 100}}, start, start).kind).motor;
  EXPECT_NEAR(after(30).angular_velocity, 2, 1e-3);
  motor.max_effort = load().mass.inertia;
  EXPECT_NEAR(after(30).angular_velocity, 0.5, 1e-3);
}

TEST_P(Joints, AMotorTakesANewTarget) {
  join(Revolute{.motor = {true, 0, 100}}, start, start);
  World world(scene);
  run_for(world, 60);
  world.set_motor_target(0, -3);
  run_for(world, 10);
  EXPECT_NEAR(world.state(1).angular_velocity, -3, 1e-3);
}

TEST_P(Joints, ASliderRunsDownItsAxisToItsLimit) {
  join(Prismatic{.axis = {3, -4}, .limit = {true, -1, 5}}, start, start);
  EXPECT_LT(distance(after(30).velocity, 0.5 * 0.8 * earth_gravity * Vec2{0.6, -0.8}), 0.01);
  EXPECT_LT(distance(after(180).pose.position, start + Vec2{3, -4}), 0.01);
  EXPECT_NEAR(after(180).pose.angle, 0, 1e-3);
}

TEST_P(Joints, ARodKeepsItsLength) {
  join(Distance{.length = 2}, {}, start);
  EXPECT_LT(after(45).pose.position.y, -1);
  EXPECT_NEAR(length(after(45).pose.position), 2, 0.005);
}

TEST_P(Joints, ARopeIsSlackUntilItIsTaut) {
  join(Rope{.max_length = 3}, {}, start);
  EXPECT_NEAR(after(30).velocity.y, -5, 0.01);
  EXPECT_NEAR(length(after(60).pose.position), 3, 0.01);
}

TEST_P(Joints, AWheelSagsOnItsSpringAndTurns) {
  join(Wheel{.spring = {2, 1}, .motor = {true, 5, 100}}, start, start);
  const BodyState state = after(180);
  EXPECT_LT(distance(state.pose.position, start - Vec2{0, earth_gravity / square(4 * pi)}), 2e-3);
  EXPECT_NEAR(state.angular_velocity, 5, 1e-2);
}

TEST_P(Joints, AWeldHoldsACantilever) {
  join(Weld{}, {1.5, 0}, {1.5, 0});
  EXPECT_LT(distance(after(60).pose.position, start), 2e-3);
  EXPECT_NEAR(after(60).pose.angle, 0, 2e-3);
}

TEST_P(Joints, ASoftWeldBendsByTorqueOverStiffness) {
  join(Weld{.spring = {5, 1}}, {1.5, 0}, {1.5, 0});
  const double stiffness = load().mass.inertia * square(10 * pi);
  EXPECT_NEAR(after(180).pose.angle, -0.5 * earth_gravity / stiffness, 2e-3);
}

TEST_P(Joints, FrictionBrakesEvenly) {
  scene.gravity = {};
  load().velocity = {3, 4};
  load().angular_velocity = 2;
  join(Friction{2, load().mass.inertia}, start, start);
  EXPECT_LT(distance(after(60).velocity, {1.8, 2.4}), 0.01);
  EXPECT_NEAR(after(60).angular_velocity, 1, 0.01);
}

TEST_P(Joints, AMotorJointCarriesABodyToItsOffset) {
  join(MotorJoint{{3, 1}, 1, 1000, 1000, 0.3});
  EXPECT_LT(distance(after(120).pose.position, {3, 1}), 0.01);
  EXPECT_NEAR(after(120).pose.angle, 1, 0.01);
}

TEST_P(Joints, AMouseJointPullsABodyToItsTarget) {
  scene.gravity = {};
  join(Mouse{{4, 3}, 1000, {3, 1}}, {}, start);
  EXPECT_LT(distance(after(120).pose.position, {4, 3}), 0.01);
}

TEST_P(Joints, AServoSettlesWhereItsGainMeetsTheLoad) {
  Joint& joint = join(Prismatic{.axis = {0, 1}}, start, start);
  joint.servo = {.target = 1, .p = 50, .d = 10};
  EXPECT_NEAR(after(240).pose.position.y, 1 - earth_gravity / 50, 2e-3);
  joint.servo = {.target = 1, .p = 50, .i = 60, .d = 10};
  EXPECT_NEAR(after(480).pose.position.y, 1, 2e-3);
}

TEST_P(Joints, FrictionWithoutEffortStillCarriesAServo) {
  join(Friction{}).servo = {.mode = ControlMode::effort, .target = load().mass.inertia};
  EXPECT_NEAR(after(60).angular_velocity, 1, 1e-3);
  EXPECT_NEAR(after(60).velocity.y, -earth_gravity, 1e-2);
}

TEST_P(Joints, AJointToAnInactiveBodyIsOff) {
  join(Weld{});
  scene.bodies[0].active = false;
  EXPECT_NEAR(after(60).velocity.y, -earth_gravity, 1e-2);
}

TEST_P(Joints, ABodyThatCanOnlyTurnStaysSoundOnAHinge) {
  load().mass.mass = 0;
  load().angular_velocity = 1;
  join(Revolute{});
  EXPECT_EQ(after(60).pose.position, start);
  EXPECT_NEAR(after(60).angular_velocity, 0, 0.01);
}

INSTANTIATE_TEST_SUITE_P(Solver, Joints, ::testing::Values(Method::impulse, Method::xpbd));

TEST(BlowUp, ADivergingServoStopsTheRun) {
  Scene scene = empty_scene(Method::xpbd);
  add_dynamic(scene, box(1, 1), {{5, 0}});
  add_fixed(scene, Circle{{}, 0.1});
  add_dynamic(scene, box(1, 1));
  scene.joints[add_joint(scene, Prismatic{}, 1, 2, {}, {})].servo = {
      .mode = ControlMode::velocity, .target = 1, .p = 2000};
  World world(scene);
  run_for(world, 60);
  const BlowUp blow_up = world.blow_up().value_or(BlowUp{});
  EXPECT_EQ(blow_up.body, 2);
  EXPECT_EQ(blow_up.step, world.steps_taken());
  EXPECT_LT(blow_up.step, 5);
}

}  // namespace
}  // namespace fx2dio::testing
