#include "scenes.hpp"

namespace fx2dio::testing {
namespace {

/// A fixed body without a shape, and a box of 1 kg that is jointed to it.
Scene hanging(const JointKind& kind) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies.emplace_back();
  add_joint(scene, kind, 0, add_dynamic(scene, box(1, 1)), {}, {});
  return scene;
}

TEST(Joints, ItMattersWhichFixedBodyAJointHolds) {
  Scene a = empty_scene(Method::impulse);
  const int floor = add_floor(a);
  const int post = add_fixed(a, Circle{{9, 9}, 0.1}, a.bodies[floor].pose);
  const int door = add_dynamic(a, box(2, 0.2), {{1, 1}});
  Scene b = a;
  add_joint(a, Revolute{}, post, door, {0, 1}, {0, 1});
  add_joint(b, Revolute{}, floor, door, {0, 1}, {0, 1});
  expect_different(a, b, "here, but a joint keeps them apart there");
}

TEST(Joints, ComparesJointsWhicheverBodyComesFirst) {
  Scene a = Yard::scene();
  a.joints[0].kind = Revolute{.limit = {true, -0.25, 1}, .motor = {true, 2, 50}};
  Scene b = a;
  std::swap(b.joints[0].body_a, b.joints[0].body_b);
  std::swap(b.joints[0].anchor_a, b.joints[0].anchor_b);
  expect_different(a, b, "the motor's speed of revolute joint \"elbow\" is 2 here and -2 there");
  b.joints[0].kind = Revolute{.limit = {true, -1, 0.25}, .motor = {true, -2, 50}};
  expect_equivalent(a, b);
}

TEST(Joints, AnOpenHingeInALinkageMayBeTurnedRound) {
  Scene a = hanging(Revolute{});
  a.joints[0].anchor_b = {0.2, 0};
  add_joint(a, Rope{50}, 0, 1, {}, {});
  Scene b = in_other_engine(a);
  std::swap(b.joints[0].body_a, b.joints[0].body_b);
  std::swap(b.joints[0].anchor_a, b.joints[0].anchor_b);
  EXPECT_EQ(story_of(verify(a, b)).find("the anchor"), std::string::npos);
  b.joints[0].anchor_b = {1, 0};
  expect_different(a, b, "the anchor");
}

TEST(Joints, NamesALostJointAndALostLimit) {
  Scene b = Yard::scene();
  b.joints[0].kind = Revolute{};
  expect_different(Yard::scene(), in_other_engine(b),
                   "the room to the upper limit of revolute joint \"elbow\" is 0.5 rad here and "
                   "unlimited there");
  b.joints.clear();
  expect_different(
      Yard::scene(), b,
      "revolute joint \"elbow\" joins body \"arm\" to body \"floor\" here but not there");
}

TEST(Joints, IgnoresTheLimitOfAHingeThatNothingCanTurn) {
  Scene a = Yard::scene();
  a.bodies[Yard::arm].fixed_rotation = true;
  Scene b = a;
  b.joints[0].kind = Revolute{};
  expect_equivalent(a, b);
}

TEST(Joints, TheLengthOfAWheelsAxisMattersAndThatOfASlidersDoesNot) {
  expect_different(hanging(Wheel{{0, 1}, {1, 0.5}}), hanging(Wheel{{0, 0.5}, {1, 0.5}}),
                   "the length of the axis of wheel joint 0 is 1 here and 0.5 there");
  expect_equivalent(hanging(Prismatic{{0, 1}}), hanging(Prismatic{{0, 0.5}}));
}

TEST(Joints, AMotorWithANegativeBoundIsNotOff) {
  expect_different(hanging(Revolute{}), hanging(Revolute{.motor = {true, 0, -2}}), "effort");
}

TEST(Joints, ASlackSpringsLengthAtRestMatters) {
  expect_different(hanging(Distance{1, {1, 1}, Range{0, 9}}),
                   hanging(Distance{2, {1, 1}, Range{0, 9}}), "the length at rest");
}

TEST(Joints, AFixedBodyThatHasAVelocityMovesWhatItHolds) {
  Scene b = hanging(Revolute{});
  b.bodies[0].velocity = {0.5, 0};
  expect_different(hanging(Revolute{}), b, "body 1 parts");
}

TEST(Joints, ItMattersWhichOfTwoWheelsOnOneAxleIsGeared) {
  Scene a = hanging(Revolute{.motor = {true, 2, 100}});
  for (const double radius : {0.5, 0.7}) {
    const int wheel = add_dynamic(a, Circle{{}, radius}, {{3, 0}});
    a.bodies[wheel].colliders[0].filter.group = -1;
    add_joint(a, Revolute{}, 0, wheel, {3, 0}, {3, 0});
  }
  add_joint(a, Gear{0, 1, 2}, 1, 2, {}, {});
  Scene b = a;
  b.joints.back().kind = Gear{0, 2, 2};
  expect_different(a, b, "between one pair of joints here and between another there");
}

TEST(Joints, AServoOnASpinningBaseSensesMoreThanItsSlidersSpeed) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies.push_back({.type = BodyType::kinematic, .angular_velocity = 0.5});
  add_dynamic(a, box(1, 1), {{0, -2}});
  Scene b = in_other_engine(a);
  add_joint(a, Prismatic{.motor = {true, 1, 500}}, 0, 1, {0, -2}, {0, -2});
  // The base carries the load along the axis at 1 m/s.
  b.joints[add_joint(b, Prismatic{}, 0, 1, {0, -2}, {0, -2})].servo = {
      .mode = ControlMode::velocity, .target = 2, .p = 400, .max_effort = 500};
  expect_equivalent(a, b);
  b.joints[0].servo = {.mode = ControlMode::velocity, .target = 1, .p = 400, .max_effort = 500};
  expect_different(a, b, "the motor's speed of prismatic joint 0 is 1 here and 0 there");
}

TEST(Joints, AMotorJointsCorrectionCountsForEachStep) {
  const Scene a = hanging(MotorJoint{{3, 0}, 0, 1000, 1000, 0.02});
  Scene b = hanging(MotorJoint{{3, 0}, 0, 1000, 1000, 0.01});
  expect_different(a, b, "the rate of correction");
  b.rules.steps_per_second = 120;
  expect_equivalent(a, b);
}

TEST(Joints, OneThatCanMoveNothingMayBeLeftOut) {
  Scene a = hanging(Friction{5, 1});
  a.bodies[1].type = BodyType::kinematic;
  a.bodies[1].velocity = {1, 0};
  Scene b = in_other_engine(a);
  b.joints.clear();
  expect_equivalent(a, b);
}

TEST(Joints, ARepeatedSliderTakesNoFreedomFromWhatStandsForDamping) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies.emplace_back();
  const int puck = add_dynamic(a, box(1, 1));
  Scene b = in_other_engine(a);
  a.bodies[puck].linear_damping = 1;
  const int beam = puck + 1;
  const int trolley = puck + 2;
  b.bodies.resize(trolley + 1, {.type = BodyType::dynamic, .mass = {0.02}});
  const Servo brake{.mode = ControlMode::velocity, .p = 1};
  b.joints[add_joint(b, Prismatic{.axis = {1, 0}}, 0, beam, {}, {})].servo = brake;
  b.joints[add_joint(b, Prismatic{.axis = {0, 1}}, beam, trolley, {}, {})].servo = brake;
  add_joint(b, Revolute{}, trolley, puck, {}, {});
  const int repeat = add_joint(b, Prismatic{.axis = {0, 1}}, beam, trolley, {}, {});
  EXPECT_EQ(verify(a, b).outcome(Stage::structure), Outcome::passed);
  b.joints[repeat].kind = Prismatic{.axis = {1, 0}};
  expect_different(a, b, "there but not here");
}

TEST(Joints, MassThatWentIntoLinksIsNoCommonFactor) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies.emplace_back();
  for (const double x : {0, 5}) add_dynamic(a, Circle{{}, 0.5}, {{x, 0}});
  Scene b = in_other_engine(a);
  for (const int wheel : {1, 2}) {
    const Vec2 hub = a.bodies[wheel].pose.position;
    add_joint(a, Revolute{}, 0, wheel, hub, hub);
    const int link = add_dynamic(b, Circle{{}, 0.15}, {hub});
    b.bodies[link].colliders[0].filter.mask = 0;
    b.bodies[wheel].mass.mass -= b.bodies[link].mass.mass;
    add_joint(b, Revolute{}, 0, link, hub, hub);
    add_joint(b, Revolute{}, link, wheel, hub, hub);
  }
  expect_equivalent(a, b);
  EXPECT_EQ(verify(a, b).mass_scale, 1);
}

}  // namespace
}  // namespace fx2dio::testing
