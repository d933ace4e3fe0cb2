#include "fx2dio/convert.hpp"
#include "support/converted.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio {
namespace {

using namespace testing;

/// A body to hang things from at (0, 10), which is body 0.
Scene with_hook() {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, Circle{{}, 0.05}, {{0, 10}});
  return scene;
}

/// A level arm from the hook, which is body 1.
Scene hinged_arm(const Revolute& hinge) {
  Scene scene = with_hook();
  add_joint(scene, hinge, 0, add_dynamic(scene, box(2, 0.2), {{1, 10}}), {0, 10}, {0, 10});
  return scene;
}

TEST(ToFx2dJoints, AFreeHingeIsNotASpring) { EXPECT_TRUE(Converted(hinged_arm({})).follows()); }

TEST(ToFx2dJoints, AnArmComesToRestOnItsLimit) {
  for (const Range range : {Range{-0.6, 0.3}, Range{-1.2, 2.5}, Range{-0.1, 0.1}}) {
    const Converted level(hinged_arm({.limit = {true, range.lower, range.upper}}));
    EXPECT_NEAR(level.motion_of(1, 300).angle, range.lower, 0.04);
    EXPECT_EQ(level.text().find("angle_min"), std::string::npos);
  }
}

TEST(ToFx2dJoints, LimitsCountFromTheReferenceAngle) {
  Scene scene = hinged_arm({.reference_angle = 0.5, .limit = {true, -1.2, 0}});
  EXPECT_NEAR(Converted(scene).motion_of(1, 180).angle, -0.7, 0.03);
}

TEST(ToFx2dJoints, TheManualsReadingKeepsItsOwnLimits) {
  const Converted level(hinged_arm({.limit = {true, -0.6, 0.3}}),
                        {.to = Format::fx2d_manual, .effort = 0});
  EXPECT_NE(level.text().find("angle_min: -0.6"), std::string::npos);
}

TEST(ToFx2dJoints, AMotorHoldsItsSpeedUntilItIsOverpowered) {
  EXPECT_NEAR(Converted(hinged_arm({.motor = {true, 1.5, 100}})).motion_of(1, 120).angle, 3, 0.1);
  EXPECT_TRUE(Converted(hinged_arm({.motor = {true, 1.5, 1}})).follows());
}

TEST(ToFx2dJoints, ALimitedBrakeDoesNotCreep) {
  const Converted level(hinged_arm({.limit = {true, -1, 1}, .motor = {true, 0, 100}}));
  EXPECT_NEAR(level.motion_of(1, 600).angle, 0, 0.01);
}

TEST(ToFx2dJoints, AFlipperStaysOnItsLimitHoweverHardItIsDriven) {
  for (const double speed : {-1.0, -10.0, -40.0}) {
    const Converted level(hinged_arm({.limit = {true, -0.4, 0.4}, .motor = {true, speed, 1e5}}));
    for (const int steps : {60, 300}) EXPECT_NEAR(level.motion_of(1, steps).angle, -0.4, 0.1);
  }
}

TEST(ToFx2dJoints, ALiftKeepsItsSpeedUnderFiftyTimesItsWeight) {
  Scene scene = with_hook();
  const int lift = add_dynamic(scene, box(2, 0.2));
  add_joint(scene, Prismatic{.axis = {0, 1}, .motor = {true, 0.5, 1000}}, 0, lift, {}, {});
  add_dynamic(scene, box(2, 10), {{0, 5.115}});
  scene.bodies[0].colliders.clear();
  EXPECT_NEAR(Converted(scene).motion_of(lift, 120).position.y, 1, 0.05);
}

TEST(ToFx2dJoints, APlatformOnItsLimitIsNoTrampoline) {
  Scene scene = with_hook();
  const int platform = add_dynamic(scene, box(3, 0.3));
  add_joint(scene, Prismatic{.axis = {0, 1}, .limit = {true, 0, 2}}, 0, platform, {}, {});
  const int crate = add_dynamic(scene, box(2, 2), {{0, 3.15}});
  const Converted level(scene);
  for (const int steps : {50, 60, 70})
    EXPECT_NEAR(level.motion_of(crate, steps).position.y, -2, 0.05);
}

TEST(ToFx2dJoints, ASliderThatStartsJustPastItsLimitIsNotThrown) {
  Scene scene = with_hook();
  const int block = add_dynamic(scene, box(1, 1), {{0, 7.995}});
  add_joint(scene, Prismatic{.axis = {0, 1}, .limit = {true, -2.002, 0}}, 0, block, {0, 10},
            {0, 7.995});
  EXPECT_NEAR(Converted(scene).motion_of(block, 10).position.y, 0, 0.005);
}

TEST(ToFx2dJoints, AnOffCentreSliderMotorTurnsNeitherBody) {
  Scene scene = empty_scene(Method::impulse);
  scene.gravity = {};
  const int rail = add_dynamic(scene, box(4, 0.5));
  const int block = add_dynamic(scene, box(1, 1), {{0, 1.5}});
  add_joint(scene, Prismatic{.limit = {true, -1, 1}, .motor = {true, 1, 20}}, rail, block, {0, 1.5},
            {0, 1.5});
  EXPECT_TRUE(Converted(scene).follows());
}

class ToFx2dHanging : public ::testing::TestWithParam<JointKind> {};

TEST_P(ToFx2dHanging, FollowsTheSource) {
  Scene scene = with_hook();
  const Vec2 start{1.2, 8.4};  // 2 m from the hook
  const int bob = add_dynamic(scene, Circle{{}, 0.3}, {start});
  add_joint(scene, GetParam(), 0, bob, {0, 10}, start);
  EXPECT_TRUE(Converted(scene).follows());
  EXPECT_TRUE(Converted(scene, {.to = Format::fx2d_0_1, .effort = 0}).follows());
}

INSTANTIATE_TEST_SUITE_P(Kinds, ToFx2dHanging,
                         ::testing::Values(Distance{2}, Distance{2, {1.5, 0.3}},
                                           Distance{1.7, {2, 0.7}}, Rope{2}, Rope{2.3},
                                           Friction{2, 1}, Mouse{{2, 9}, 1000, {2, 0.7}},
                                           MotorJoint{{2, -1}, 0.5, 100, 100, 0.1}));

TEST(ToFx2dJoints, AFrictionJointBrakesAlikeInEveryDirection) {
  for (const double heading : {0.0, 0.4, pi / 4}) {
    for (const bool ground_first : {true, false}) {
      Scene scene = with_hook();
      const int puck = add_dynamic(scene, box(1, 1));
      scene.bodies[puck].gravity_scale = 0;
      scene.bodies[puck].velocity = rotated({4, 0}, heading);
      add_joint(scene, Friction{4, 1}, ground_first ? 0 : puck, ground_first ? puck : 0, {}, {});
      EXPECT_NEAR(length(Converted(scene).motion_of(puck, 90).position), 2, 0.2);  // v² / 2a
    }
  }
}

TEST(ToFx2dJoints, ARopeStopsAFallWithoutABounce) {
  Scene scene = with_hook();
  add_joint(scene, Rope{3}, 0, add_dynamic(scene, Circle{{}, 0.3}, {{0, 9}}), {0, 10}, {0, 9});
  EXPECT_NEAR(Converted(scene).motion_of(1, 54).position.y, -2, 0.02);
}

TEST(ToFx2dJoints, ARopeOfNegativeLengthDoesNotStallTheConversion) {
  Scene scene = with_hook();
  add_joint(scene, Rope{-3}, 0, add_dynamic(scene, Circle{{}, 0.3}, {{0, 9}}), {0, 10}, {0, 9});
  EXPECT_EQ(convert(scene, {.to = Format::fx2d_0_1, .effort = 0}).report.joints.size(), 1);
}

TEST(ToFx2dJoints, TheReleaseGetsItsOwnRopes) {
  Scene scene = with_hook();
  add_joint(scene, Rope{3}, 0, add_dynamic(scene, Circle{{}, 0.3}, {{1, 9}}), {0, 10}, {1, 9});
  const Converted level(scene, {.to = Format::fx2d_0_1, .effort = 0});
  EXPECT_EQ(level.scene().bodies.size(), 2);
  EXPECT_NE(level.text().find("type: rope"), std::string::npos);
}

TEST(ToFx2dJoints, ASpringSagsByItsWeightOverItsStiffness) {
  Scene scene = with_hook();
  const int bob = add_dynamic(scene, Circle{{}, 0.3}, {{0, 8}});
  add_joint(scene, Distance{2, {1, 0.7}}, 0, bob, {0, 10}, {0, 8});
  EXPECT_NEAR(Converted(scene).motion_of(bob, 300).position.y, -earth_gravity / square(2 * pi),
              0.01);
}

TEST(ToFx2dJoints, WeldsHoldOrBendAsTheyDid) {
  for (const Spring spring : {Spring{}, Spring{3, 0.7}}) {
    Scene scene = with_hook();
    add_joint(scene, Weld{0, spring}, 0, add_dynamic(scene, box(1, 0.4), {{0.5, 10}}), {0, 10},
              {0, 10});
    EXPECT_TRUE(Converted(scene).follows());
  }
}

TEST(ToFx2dJoints, APulleyIsAnAtwoodMachine) {
  Scene scene = empty_scene(Method::impulse);
  const int light = add_dynamic(scene, box(1, 1), {{-2, 0}});
  const int heavy = add_dynamic(scene, box(1, 1.5), {{2, 0}});
  add_joint(scene, Pulley{{-2, 8}, {2, 8}, 8, 8, 1}, light, heavy, {-2, 0}, {2, 0});
  const Converted level(scene);
  const double drop = earth_gravity * 0.5 / 2.5 / 2;  // in 1 s
  EXPECT_NEAR(level.motion_of(heavy, 60).position.y, -drop, 0.08);
  EXPECT_NEAR(level.motion_of(light, 60).position.y, drop, 0.08);
}

TEST(ToFx2dJoints, ACarDrivesOnItsSuspension) {
  Scene scene = empty_scene(Method::impulse);
  const Surface rubber{0.9, 0.9};
  add_floor(scene, rubber);
  const int chassis = add_dynamic(scene, box(3, 0.6), {{0, 1}});
  for (const double x : {-1.1, 1.1}) {
    const int wheel = add_dynamic(scene, Circle{{}, 0.4}, {{x, 0.41}}, rubber);
    add_joint(scene, Wheel{.spring = {3, 0.7}, .motor = {x < 0, -8, 4}}, chassis, wheel, {x, 0.41},
              {x, 0.41});
  }
  const Converted level(scene);
  EXPECT_TRUE(level.follows(3));
  EXPECT_GT(level.motion_of(chassis, 180).position.x, 5);
}

TEST(ToFx2dJoints, AShortWheelAxisSoftensItsSpringAsInBox2D) {
  Scene scene = with_hook();
  const int wheel = add_dynamic(scene, Circle{{}, 0.3}, {{0, 8}});
  add_joint(scene, Wheel{.axis = {0, 0.5}, .spring = {2, 1}}, 0, wheel, {0, 8}, {0, 8});
  EXPECT_NEAR(Converted(scene).motion_of(wheel, 300).position.y, -earth_gravity / square(2 * pi),
              0.01);
}

TEST(ToFx2dJoints, JointedBodiesThatShouldCollideDo) {
  Scene scene = empty_scene(Method::impulse);
  const int floor = add_floor(scene);
  const int arm = add_dynamic(scene, box(2, 0.2), {{1, 1}});
  scene.joints[add_joint(scene, Revolute{}, floor, arm, {0, 1}, {0, 1})].collide_connected = true;
  EXPECT_NEAR(Converted(scene).motion_of(arm, 120).angle, -0.47, 0.03);
}

TEST(ToFx2dJoints, AGearIsReportedAsLeftOut) {
  Scene scene = hinged_arm({});
  const int second = add_dynamic(scene, Circle{{}, 0.5}, {{5, 10}});
  add_joint(scene, Revolute{}, 0, second, {5, 10}, {5, 10});
  add_joint(scene, Gear{0, 1, 2}, 1, second, {}, {});
  const Converted level(scene);
  EXPECT_TRUE(level.reports("joint-dropped"));
  EXPECT_TRUE(level.conversion().report.joints[2].new_names.empty());
}

TEST(ToFx2dJoints, ASliderOnASpinningBaseKeepsItsSpeed) {
  Scene scene = with_hook();
  scene.bodies[0].type = BodyType::kinematic;
  scene.bodies[0].angular_velocity = 0.5;
  const int block = add_dynamic(scene, box(1, 1), {{2, 10}});
  add_joint(scene, Prismatic{.axis = {0, 1}, .motor = {true, 1, 500}}, 0, block, {2, 10}, {2, 10});
  EXPECT_TRUE(Converted(scene).follows());
}

TEST(ToFx2dJoints, InvertedLimitsAreReportedAndPutInOrder) {
  const Converted level(hinged_arm({.limit = {true, 0, -0.6}}));
  EXPECT_TRUE(level.reports("joint-approximated"));
  EXPECT_NEAR(level.motion_of(1, 300).angle, -0.6, 0.04);
}

TEST(ToFx2dJoints, AChainTooShortForItsSpanKeepsItsGapsAndGainsNoEnergy) {
  Scene scene = with_hook();
  int last = 0;
  for (int i = 0; i < 4; ++i) {
    const double start = 1.05 * i + 0.04;
    const int link = add_dynamic(scene, box(1, 0.1), {{start + 0.5, 10}});
    add_joint(scene, Revolute{}, last, link, {std::max(start - 0.05, 0.0), 10}, {start, 10});
    last = link;
  }
  add_joint(scene, Revolute{}, last, 0, {4.19, 10}, {4.24, 10});
  const Converted level(scene);
  EXPECT_EQ(level.scene().bodies.size(), 5);
  EXPECT_TRUE(level.reports("joint-approximated"));
  // It starts straight and at rest, so only energy from nowhere could lift it.
  for (int steps = 50; steps <= 600; steps += 50)
    EXPECT_LE(level.motion_of(2, steps).position.y, 0);
}

TEST(ToFx2dJoints, AHeavyLoadDoesNotStretchItsJoint) {
  Scene scene = with_hook();
  const int load = add_dynamic(scene, box(1, 1), {{0, 8}});
  scene.bodies[load].mass = {9e4, {}, 1.5e4};
  add_joint(scene, Revolute{}, 0, load, {0, 10}, {0, 10});
  const Converted level(scene);
  EXPECT_EQ(level.conversion().report.mass_scale, 0.1);
  for (const int steps : {6, 12, 18}) EXPECT_NEAR(level.motion_of(load, steps).position.y, 0, 0.02);
}

TEST(ToFx2dJoints, APulleyWithASideOfNoLengthIsLeftOut) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, box(1, 1));
  add_dynamic(scene, box(1, 1), {{2, 0}});
  add_joint(scene, Pulley{{0, 0}, {2, 4}, 0, 4}, 0, 1, {}, {2, 0});
  EXPECT_TRUE(Converted(scene).reports("joint-dropped"));
}

}  // namespace
}  // namespace fx2dio
