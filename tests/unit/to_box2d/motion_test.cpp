#include <gtest/gtest.h>

#include "fx2dio/convert.hpp"
#include "geometry/mass.hpp"
#include "scenes.hpp"

// Expected values come from mechanics and from Fx2D's manual.
namespace fx2dio::testing {
namespace {

/// Body 1, of mass 2 and inertia 0.5, on a joint to a fixed body at the same place.
Written jointed(std::string_view keys, std::string_view velocity = "0, 0, 0") {
  return to_rube(fmt::format(R"(
  base: {{pose: [20, 20, 0], physics: {{mass: 0}}}}
  arm: {{pose: [20, 20, 0], init_velocity: [{}], physics: {{mass: 2, inertia: 0.5}}}}
joints:
  j: {{parent: base, child: arm, {}}})",
                             velocity, keys),
                 0);
}

TEST(ToBox2d, WallsStopAnOriginAndNotAShape) {
  const Written result = to_rube(R"(
  ball: {pose: [38, 5, 0], init_velocity: [30, 0, 0], collision: {geometry: {circle: 1}}}
  outside: {pose: [50, 5, 0]})",
                                 0);
  EXPECT_NEAR(state_after(result.scene, 0, 60).pose.position.x, 40, 0.01);
  EXPECT_NE(result.said("walls-passed").find("\"outside\""), std::string::npos);
}

TEST(ToBox2d, WallsGoBackToFx2dWithoutAnnotations) {
  const Scene there =
      to_rube("  ball: {pose: [5, 5, 0], collision: {geometry: {circle: 1}}}").scene;
  const Scene back = converted(there, Format::fx2d).scene;
  EXPECT_EQ(back.walls, (Vec2{40, 40}));
  ASSERT_EQ(back.bodies.size(), 1U);
  EXPECT_EQ(back.bodies[0].pose.position, (Vec2{5, 5}));
}

TEST(ToBox2d, AnOffsetMovesTheWallsWithTheBodiesAndComesOffAgain) {
  const Scene source =
      scene_from("scene: {size: [9, 9], gravity: [0, -10]}\nentities: {ball: {pose: [4, 1, 0]}}");
  const Scene scene = converted(source, Format::rube, {.offset = Vec2{-5, 3}}).scene;
  EXPECT_LT(distance(state_after(scene, 0, 60).pose.position, {-1, 3}), 0.01);
  EXPECT_EQ(converted(scene, Format::fx2d_manual).scene.bodies[0].pose, source.bodies[0].pose);
}

TEST(ToBox2d, ABodyWithOnlyInertiaTurnsButStays) {
  const Scene scene = to_rube(R"(
  plank: {pose: [20, 5, 0], physics: {mass: 0, inertia: 1}, collision: {geometry: {rectangle: [6, 0.2]}}}
  ball: {pose: [22, 6, 0], collision: {geometry: {circle: 0.5}}})")
                          .scene;
  const BodyState plank = state_after(scene, 0, 45);
  EXPECT_LT(distance(plank.pose.position, {20, 5}), 0.01);
  EXPECT_LT(plank.pose.angle, -0.2);
}

TEST(ToBox2d, ABodyThatIgnoresForcesFallsThroughTheFloor) {
  const Scene scene = to_rube(R"(
  floor: {pose: [20, 30, 0], physics: {mass: 0}, collision: {geometry: {rectangle: [9, 1]}}}
  ghost: {pose: [20, 32, 0], physics: {external_forces_enabled: false}, collision: {geometry: {circle: 1}}})")
                          .scene;
  EXPECT_NEAR(state_after(scene, 1, 60).velocity.y, -10, 1e-3);
}

TEST(ToBox2d, DampingIsKeptOnlyWhereTheSourceAppliesIt) {
  constexpr std::string_view ball = "  ball: {pose: [5, 5, 0], physics: {vel_damping: 2}}";
  EXPECT_EQ(to_rube(ball).scene.bodies[0].linear_damping, 0);
  EXPECT_EQ(to_rube(ball, -10, Format::fx2d_manual).scene.bodies[0].linear_damping, 2);
}

TEST(ToBox2d, ABoxSlidesAsFarAsUnderTheSourcesFriction) {
  constexpr std::string_view text = R"(
  floor: {pose: [20, 0.5, 0], physics: {mass: 0, static_friction: 0.9, dynamic_friction: 0.9},
          collision: {geometry: {rectangle: [40, 1]}}}
  box: {pose: [5, 1.25, 0], init_velocity: [5, 0, 0],
        physics: {static_friction: 0.4, dynamic_friction: 0.3}, collision: {geometry: {rectangle: [2, 0.5]}}})";
  const auto slide = [&](Format reading) {
    return state_after(to_rube(text, -10, reading).scene, 1, 150).pose.position.x - 5;
  };
  EXPECT_NEAR(slide(Format::fx2d_manual), 25 / (2 * 0.3 * 10), 0.1);
  EXPECT_NEAR(slide(Format::fx2d_engine), 25 / (2 * 0.6 * 10), 0.1);
}

TEST(ToBox2d, DoubledFrictionDoesNotTipACrateThatSlidesUprightInFx2d) {
  const Scene source = scene_from(R"(scene: {size: [40, 40], gravity: [0, -10]}
entities:
  floor: {pose: [20, 0.5, 0], physics: {mass: 0, static_friction: 0.6, dynamic_friction: 0.6},
          collision: {geometry: {rectangle: [40, 1]}}}
  crate: {pose: [3, 1.5, 0], init_velocity: [8, 0, 0],
          physics: {mass: 2, inertia: 0.333, static_friction: 0.6, dynamic_friction: 0.6},
          collision: {geometry: {rectangle: [1, 1]}}})",
                                  Format::fx2d_engine);
  const Scene searched = scene_from(convert(source, {.to = Format::rube}).files.at(0).text);
  const Pose rest = state_after(searched, 1, 120).pose;
  EXPECT_NEAR(rest.angle, 0, 0.01);
  EXPECT_NEAR(rest.position.x, 6.33, 0.2);  // in Fx2D 85fa718
}

TEST(ToBox2d, AFastBallStillHitsALoosePlank) {
  const Scene scene = to_rube(R"(
  plank: {pose: [10, 5, 0], physics: {mass: 1, elasticity: 0},
          collision: {geometry: {rectangle: [0.2, 2]}}}
  ball: {pose: [2.25, 5, 0], init_velocity: [30, 0, 0], physics: {mass: 0.2, elasticity: 0},
         collision: {geometry: {circle: 0.1}}})",
                              0)
                          .scene;
  EXPECT_NEAR(state_after(scene, 0, 60).velocity.x, 30 * 0.2 / 1.2, 0.1);
}

TEST(ToBox2d, OpposedMotorsOnASliderBecomeItsLimits) {
  const std::string stop =
      "type: prismatic, parent: post, child: block, axis: [0, 1], position_min: -1.1, "
      "position_max: 1.1, control_mode: position, pid: [25000, 0, 600], max_effort: 3000";
  const Scene scene = to_rube(fmt::format(R"(
  post: {{pose: [20, 22, 0], physics: {{mass: 0}}}}
  block: {{pose: [20, 20, 0]}}
joints:
  low: {{{0}, target: -1.12}}
  high: {{{0}, target: 1.12}})",
                                          stop))
                          .scene;
  EXPECT_NEAR(state_after(scene, 1, 120).pose.position.y, 19, 0.01);
}

TEST(ToBox2d, StaticFrictionHoldsWhatStartsAtRestOnASlope) {
  // The slope of 20 degrees needs a friction of 0.364.
  const Scene scene = to_rube(R"(
  slope: {pose: [20, 20, 20], physics: {mass: 0, static_friction: 0.6, dynamic_friction: 0.1},
          collision: {geometry: {rectangle: [20, 1]}}}
  box: {pose: [19.658, 20.9397, 20], physics: {static_friction: 0.6, dynamic_friction: 0.1},
        collision: {geometry: {rectangle: [2, 1]}}})",
                              -10, Format::fx2d_manual)
                          .scene;
  EXPECT_LT(distance(state_after(scene, 1, 120).pose.position, {19.658, 20.9397}), 0.03);
}

TEST(ToBox2d, LockedEntitiesFuseAndKeepTheirMassAndMomentum) {
  for (const std::string_view lock :
       {"  j: {type: prismatic, parent: a, child: b, position_min: 0, position_max: 0}",
        "  j: {type: revolute, parent: a, child: b}\n"
        "  k: {type: revolute, parent: b, child: a}"}) {
    const Written result = to_rube(fmt::format(R"(
  a: {{pose: [10, 9, 0], init_velocity: [4, 0, 0], physics: {{mass: 1, inertia: 1}},
      collision: {{geometry: {{circle: 1}}}}}}
  b: {{pose: [14, 9, 0], physics: {{mass: 3, inertia: 2}}, collision: {{geometry: {{circle: 1}}}}}}
joints:
{})",
                                               lock));
    const Body& whole = result.scene.bodies[0];
    EXPECT_TRUE(result.scene.joints.empty());
    EXPECT_EQ(whole.mass, (MassProperties{4, {3, 0}, 1 + 2 + 1 * 9 + 3 * 1}));
    EXPECT_NEAR(mass_of_colliders(whole).mass, 4, 1e-5);
    EXPECT_EQ(whole.velocity, (Vec2{1, 0}));
    EXPECT_EQ(whole.colliders[1].shape, Shape(Circle{{4, 0}, 1}));
    EXPECT_EQ(result.report.bodies[1].new_names, std::vector<std::string>{"a"});
  }
}

TEST(ToBox2d, TwoPinsOnOneAxisDoNotFuse) {
  const Written result = to_rube(R"(
  a: {pose: [10, 9, 0]}
  b: {pose: [14, 9, 0]}
joints:
  j: {type: revolute, parent: a, child: b, anchor: [1, 0]}
  k: {type: revolute, parent: b, child: a, anchor: [-3, 0]})");
  EXPECT_EQ(result.said("bodies-fused"), "");
}

TEST(ToBox2d, AnEffortMotorAcceleratesSteadily) {
  const Scene hinge = jointed("type: revolute, control_mode: effort, target: -3").scene;
  EXPECT_NEAR(state_after(hinge, 1, 60).angular_velocity, -3 / 0.5, 1e-3);
  const Scene slider =
      jointed("type: prismatic, control_mode: effort, target: 9, max_effort: 4").scene;
  EXPECT_NEAR(state_after(slider, 1, 60).velocity.x, 4.0 / 2, 1e-3);
}

TEST(ToBox2d, AVelocityMotorReachesItsSpeedAndADamperDecays) {
  const Scene motor =
      jointed("type: revolute, control_mode: velocity, target: 3, pid: [5, 0, 0]").scene;
  EXPECT_NEAR(state_after(motor, 1, 60).pose.angle, 3 * (1 - 0.5 / 5), 0.05);
  const Scene damper =
      jointed("type: prismatic, control_mode: velocity, pid: [2, 0, 0]", "3, 0, 0").scene;
  EXPECT_NEAR(state_after(damper, 1, 60).velocity.x, 3 * std::exp(-1.0), 0.02);
}

TEST(ToBox2d, AMotorThatBypassesASuspensionStillDrivesTheWheel) {
  const Written result = to_rube(R"(
  base: {pose: [20, 20, 0], physics: {mass: 0}}
  carriage: {pose: [20, 20, 0], physics: {mass: 1, inertia: 0.1}}
  wheel: {pose: [20, 20, 0], physics: {mass: 2, inertia: 0.5}}
joints:
  slider: {type: prismatic, parent: base, child: carriage, control_mode: effort}
  hinge: {type: revolute, parent: carriage, child: wheel, control_mode: effort}
  drive: {type: revolute, parent: base, child: wheel, anchor: [1e30, 1e30], control_mode: effort,
          target: -3})",
                                 0);
  EXPECT_NEAR(state_after(result.scene, 2, 60).angular_velocity, -3 / 0.5, 0.05);
}

TEST(ToBox2d, AHingeThatHoldsNothingIsNotCalledAFrictionJoint) {
  const Written result =
      jointed("type: revolute, anchor: [1e30, 1e30], control_mode: effort, target: 1");
  EXPECT_NE(result.said("servo-approximated").find("of slack joint \"j\""), std::string::npos);
}

TEST(ToBox2d, AWeakVelocityMotorNearsItsSpeedGradually) {
  const Scene source = scene_from(R"(
scene: {size: [40, 40], gravity: [0, 0]}
entities:
  base: {pose: [20, 20, 0], physics: {mass: 0}}
  fan: {pose: [20, 20, 0], physics: {mass: 2, inertia: 0.5}}
joints:
  j: {type: revolute, parent: base, child: fan, control_mode: velocity, target: 8, pid: [1, 0, 0]})");
  const Scene scene = scene_from(convert(source, {.to = Format::rube}).files.at(0).text);
  EXPECT_NEAR(state_after(scene, 1, 30).angular_velocity, 8 * (1 - std::exp(-1.0)), 0.1);
}

TEST(ToBox2d, APositionMotorSwingsLikeItsSpring) {
  // Both have a rate of 2 rad/s and a damping ratio of a quarter, and start with a kick of D times
  // the error, which is a speed of 1.
  const double rate = 2 * std::sqrt(1 - 0.0625);
  const double expected = 1 - std::exp(-0.5) * (std::cos(rate) + (0.5 - 1) / rate * std::sin(rate));
  const Scene hinge = jointed("type: revolute, target: 1, pid: [2, 0, 0.5]").scene;
  EXPECT_NEAR(state_after(hinge, 1, 60).pose.angle, expected, 0.03);
  const Scene slider = jointed("type: prismatic, axis: [0, 3], target: 1, pid: [8, 0, 2]").scene;
  EXPECT_NEAR(state_after(slider, 1, 60).pose.position.y - 20, expected, 0.03);
}

TEST(ToBox2d, ASaturatedPositionMotorKeepsToItsEffort) {
  const Written result = jointed("type: revolute, target: 2, pid: [500, 0, 200], max_effort: 1");
  EXPECT_NEAR(state_after(result.scene, 1, 30).angular_velocity, 0.5 * 1 / 0.5, 1e-3);
  EXPECT_NEAR(state_after(result.scene, 1, 900).pose.angle, 2, 0.02);
  EXPECT_NE(result.said("servo-approximated"), "");
}

TEST(ToBox2d, OpposedMotorsBecomeALimit) {
  const Scene scene = jointed(R"(type: revolute, target: -0.75, pid: [100, 0, 1], max_effort: 25}
  k: {parent: base, child: arm, type: revolute, target: 1.25, pid: [100, 0, 1], max_effort: 25)")
                          .scene;
  ASSERT_EQ(scene.joints.size(), 1U);
  EXPECT_EQ(std::get<Revolute>(scene.joints[0].kind).limit, (Limit{true, -0.5, 1}));
}

Scene hung_by(std::string_view keys, double gravity) {
  return to_rube(fmt::format(R"(
  hook: {{pose: [20, 20, 0], physics: {{mass: 0}}}}
  load: {{pose: [20, 17, 0], physics: {{mass: 2, inertia: 1}}}}
joints:
  j: {{parent: hook, child: load, control_mode: effort, {}}})",
                             keys),
                 gravity, Format::fx2d_0_1)
      .scene;
}

TEST(ToBox2d, ASlackStrutStopsAtBothEnds) {
  constexpr std::string_view keys = "type: distance, min_length: 2, max_length: 5";
  EXPECT_NEAR(state_after(hung_by(keys, -10), 1, 120).pose.position.y, 15, 0.03);
  EXPECT_NEAR(state_after(hung_by(keys, 10), 1, 180).pose.position.y, 18, 0.05);
}

TEST(ToBox2d, AStiffnessBecomesASpringOfTheSameStretch) {
  const Scene scene = hung_by("type: distance, stiffness: 200", -10);
  EXPECT_NEAR(state_after(scene, 1, 600).pose.position.y, 17 - 2.0 * 10 / 200, 0.01);
}

}  // namespace
}  // namespace fx2dio::testing
