#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "fx2dio/convert.hpp"
#include "fx2dio/lint.hpp"
#include "fx2dio/verify.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "layers/matrix.hpp"
#include "scene/contact_rules.hpp"
#include "support/files.hpp"
#include "support/filters.hpp"
#include "support/levels.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

class DemiWrite : public ::testing::Test {
 protected:
  /// The scene as DemiEngine would load what is written for it.
  Scene written(const std::string& name = "demi.project.json") {
    conversion = convert(scene, {.to = Format::demi, .output = scratch.path() / name});
    EXPECT_TRUE(save(conversion.files).empty());
    Loaded loaded = load(scratch.path() / name);
    EXPECT_EQ(places_of(loaded.diagnostics), "");
    return std::move(loaded.scene);
  }

  bool reported(std::string_view code) const {
    return std::ranges::any_of(conversion.diagnostics,
                               [&](const Diagnostic& each) { return each.code->name == code; });
  }

  /// Each source body's centre and turn after a second are those of its main entity.
  void expect_same_motion(double tolerance = 0.02) {
    scene.rules.steps_per_second = 240;  // as the project gets, so that only the joints differ
    const Scene result = written();
    World before(scene);
    World after(result);
    run_for(before, 240);
    run_for(after, 240);
    for (int i = 0; i < std::ssize(scene.bodies); ++i) {
      const Body& body = scene.bodies[i];
      const Pose wanted = before.state(i).pose;
      const Pose got = to_world(after.state(i).pose, to_local(result.bodies[i].pose, body.pose));
      EXPECT_NEAR(distance(got.position, wanted.position), 0, tolerance) << "body " << i;
      EXPECT_NEAR(got.angle, wanted.angle, tolerance) << "body " << i;
    }
  }

  Scene scene = empty_scene(Method::impulse);
  Conversion conversion;
  Scratch scratch;
};

TEST_F(DemiWrite, EverySampleGivesAProjectWithoutErrors) {
  for (const auto& path : project_files("corpus/samples", "")) {
    scene = load(path).scene;
    EXPECT_GE(written().bodies.size(), scene.bodies.size()) << path;
    for (const OutputFile& file : conversion.files) {
      for (const auto& finding : lint(file.path).findings) {
        EXPECT_NE(finding.diagnostic.severity, Severity::error) << finding.diagnostic.message;
      }
    }
  }
}

TEST_F(DemiWrite, TheSampleProjectStaysEquivalentInRubeAndInItsOwnFormat) {
  scene = load(project_path("corpus/demi/demi.project.json")).scene;
  EXPECT_EQ(verify(scene, scene_from(converted_text(scene, Format::rube))).verdict,
            Verdict::equivalent);
  EXPECT_EQ(verify(scene, written()).verdict, Verdict::equivalent);
}

TEST_F(DemiWrite, BallastGivesAMassThatDensitiesCannot) {
  add_dynamic(scene, box(1, 1));
  scene.bodies[0].mass = {3, {0.25, 0}, 7};
  const Body body = written().bodies.at(0);
  EXPECT_TRUE(reported("demi-ballast"));
  EXPECT_NEAR(body.mass.mass, 3, 1e-5);
  EXPECT_NEAR(body.mass.center.x, 0.25, 1e-6);
  EXPECT_NEAR(body.mass.inertia, 7, 1e-5);
  EXPECT_NEAR(body.gravity_scale * 18, earth_gravity, 1e-5);
}

TEST_F(DemiWrite, TheEntitiesOfACompoundMeetTheFloorButNotEachOtherOrTheirWheel) {
  add_floor(scene);
  const int cart = add_dynamic(scene, Polygon{{{0, 0}, {1, 0}, {0, 1}}}, {{0, 1}});
  Body& body = scene.bodies[cart];
  body.colliders.emplace_back(body.colliders[0]).shape = Polygon{{{0, 0}, {-1, 0}, {0, -0.5}}};
  body.mass = mass_of_colliders(body);
  add_joint(scene, Revolute{}, cart, add_dynamic(scene, Circle{{}, 0.3}, {{0, 1}}), {0, 1}, {0, 1});

  const Scene result = written();
  ASSERT_EQ(result.bodies.size(), 4U);
  EXPECT_EQ(conversion.report.bodies[cart].new_names.size(), 2U);
  const auto meet = [&](int a, int b) {
    const auto solid = [&](int index) {
      return std::ranges::max(result.bodies[index].colliders, {}, &Collider::filter).filter;
    };
    return filters_collide(solid(a), solid(b));
  };
  EXPECT_TRUE(meet(0, 1) && meet(0, 2) && meet(0, 3));
  EXPECT_FALSE(meet(1, 3) || meet(2, 3));
  EXPECT_NEAR(result.bodies[1].mass.mass + result.bodies[3].mass.mass, 0.75, 1e-6);
}

TEST_F(DemiWrite, AStaticBeltKeepsItsVelocity) {
  add_floor(scene);
  scene.bodies[0].velocity = {2, 0};
  EXPECT_EQ(written().bodies.at(0).velocity, (Vec2{2, 0}));
}

class DemiBounce : public DemiWrite {
 protected:
  /// A ball with its underside 2 m above a floor, and further shapes within its outline.
  Body& add_ball(std::initializer_list<Shape> further) {
    add_floor(scene);
    scene.bodies[0].colliders[0].surface.restitution = 0.8;
    Body& body = scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{0, 2.5}})];
    for (const Shape& shape : further) body.colliders.emplace_back(body.colliders[0]).shape = shape;
    body.mass = mass_of_colliders(body);
    return body;
  }

  /// It rises to 0.8² of its drop, at 1.8 times the time of its fall.
  void expect_bounce() {
    const Scene result = written();
    World world(result);
    run_for(world, static_cast<int>(60 * 1.8 * std::sqrt(2 * 2 / earth_gravity)));
    EXPECT_NEAR(world.state(1).pose.position.y, 0.5 + 2 * square(0.8), 0.15);
    EXPECT_FALSE(reported("demi-bounce-lost"));
  }
};

TEST_F(DemiBounce, FourCollidersThatNeedNoBallastStayOneEntity) {
  add_ball({Circle{{}, 0.3}, box(0.4, 0.2), box(0.2, 0.4)});
  expect_bounce();
  EXPECT_FALSE(reported("demi-body-split"));
}

TEST_F(DemiBounce, AnEntityOfSensorsDoesNotHoldItsBodyDown) {
  Body& ball = add_ball({box(0.4, 0.2), box(0.2, 0.4), box(0.3, 0.3)});
  for (std::size_t i = 1; i < ball.colliders.size(); ++i) ball.colliders[i].surface.sensor = true;
  std::ranges::reverse(ball.colliders);
  expect_bounce();
  EXPECT_TRUE(reported("demi-body-split"));
}

TEST_F(DemiBounce, SeveralSolidEntitiesAreReportedWhereSomethingBounces) {
  add_ball({Circle{{}, 0.3}, Circle{{}, 0.2}});
  written();
  EXPECT_TRUE(reported("demi-bounce-lost"));
  scene.bodies[0].colliders[0].surface.restitution = 0;
  written();
  EXPECT_FALSE(reported("demi-bounce-lost"));
}

TEST_F(DemiWrite, AHeavyLoadOnALightArmIsReported) {
  const int arm = add_dynamic(scene, box(4, 0.2), {{2, 0}});
  add_joint(scene, Revolute{}, arm, add_dynamic(scene, box(3, 3), {{4, -2}}), {4, 0}, {4, 0});
  written();
  EXPECT_FALSE(reported("demi-joint-overloaded"));  // both fall freely

  const int mast = add_fixed(scene, Circle{{}, 0.1});
  add_joint(scene, Revolute{.motor = {true, 0.3, 1e4}}, mast, arm, {}, {});
  written();
  EXPECT_TRUE(reported("demi-joint-overloaded"));
}

TEST_F(DemiWrite, ABodyOfManySlicesBecomesOneHull) {
  Body& body = scene.bodies[add_dynamic(scene, box(1, 1))];
  body.colliders.resize(6, body.colliders[0]);
  for (int i = 0; i < 6; ++i) body.colliders[i].shape = transformed(box(1, 1), {{1.0 * i, 0}});
  body.mass = mass_of_colliders(body);
  const Scene result = written();
  ASSERT_EQ(result.bodies.size(), 1U);
  EXPECT_NEAR(area_of(result.bodies[0].colliders.at(0).shape), 6, 1e-5);
  EXPECT_TRUE(reported("demi-outline-simplified"));
}

TEST_F(DemiWrite, AValueThatOverflowsIsAnError) {
  scene.gravity.y = scene.bodies[add_dynamic(scene, box(1, 1))].gravity_scale = 1e30;
  EXPECT_FALSE(convert(scene, {.to = Format::demi}));
}

TEST_F(DemiWrite, TheOffsetMovesEverything) {
  add_dynamic(scene, box(1, 1), {{1, 2}});
  conversion = convert(scene, {.to = Format::demi, .offset = Vec2{10, 20}});
  EXPECT_EQ(scene_from(conversion.files.at(0).text).bodies.at(0).pose.position, (Vec2{11, 22}));
}

TEST_F(DemiWrite, JointsThatChangeOwnerKeepTheirLimitsMotorsAndAngles) {
  const int hub = add_dynamic(scene, box(4, 4));
  add_joint(scene, Weld{}, add_fixed(scene, Circle{{}, 0.1}), hub, {}, {});
  const int arm = add_dynamic(scene, box(2, 0.2), {{4, 0}, 0.5});
  add_joint(scene, Revolute{0.5, {true, -0.3, 0.1}}, hub, arm, {3, 0}, {3, 0});
  const int fan = add_dynamic(scene, Circle{{}, 0.5}, {{-4, 0}});
  add_joint(scene, Revolute{.motor = {true, 2, 100}}, hub, fan, {-4, 0}, {-4, 0});
  const int slider = add_dynamic(scene, box(1, 1), {{0, 5}, 1});
  add_joint(scene, Prismatic{{1, 0}, 1, {true, -2, 0.5}, {true, 1, 100}}, hub, slider, {0, 5},
            {0, 5});
  expect_same_motion();
  EXPECT_FALSE(reported("demi-joint-changed"));
}

TEST_F(DemiWrite, ARodsAnchorsTurnWithTheirBodies) {
  const int wheel = add_fixed(scene, Circle{{}, 1});
  scene.bodies[wheel].type = BodyType::kinematic;
  scene.bodies[wheel].angular_velocity = 1;
  const int bob = add_dynamic(scene, box(1, 1), {{1.2, -3.5}});
  add_joint(scene, Distance{3}, wheel, bob, {1, 0}, {1, -3});
  expect_same_motion(0.05);
}

TEST_F(DemiWrite, ASpringSagsAndSwingsAsInTheSource) {
  const int hook = add_fixed(scene, Circle{{}, 0.1}, {{0, 5}});
  add_joint(scene, Distance{2, {1, 0.1}}, hook, add_dynamic(scene, box(1, 1), {{0, 2}}), {0, 5},
            {0.2, 2.5});
  expect_same_motion(0.03);
  EXPECT_FALSE(reported("demi-joint-changed"));

  // A body that rests on a spring of 1 Hz stretches it by g / (2 pi)².
  scene.joints[0].anchor_b = {};
  std::get<Distance>(scene.joints[0].kind).spring.damping_ratio = 1;
  for (const char* name : {"demi.project.json", "alone.scene.json"}) {
    const Scene result = written(name);
    World world(result);
    run_for(world, 3 * static_cast<int>(result.rules.steps_per_second));
    EXPECT_NEAR(world.state(1).pose.position.y, 3 - earth_gravity / square(2 * pi), 0.02) << name;
    std::filesystem::remove(scratch.path() / "demi.project.json");
  }
}

TEST_F(DemiWrite, ASpringBetweenTwoTurningBodiesComesBackAsItWas) {
  scene.gravity = {};
  const Distance spring{2, {1.5, 0.3}};
  const int plank = add_dynamic(scene, box(2, 1));
  add_joint(scene, spring, plank, add_dynamic(scene, box(1, 1), {{4, 0}}), {1, 0.25}, {3.5, 0});
  expect_same_motion(0.05);

  const Scene back = scene_from(converted_text(written(), Format::rube));
  ASSERT_EQ(back.bodies.size(), 2U);
  ASSERT_EQ(back.joints.size(), 1U);
  EXPECT_NEAR(back.bodies[0].mass.mass, 2, 1e-5);
  EXPECT_NEAR(back.bodies[0].mass.inertia, scene.bodies[0].mass.inertia, 1e-5);
  EXPECT_LT(distance(back.joints[0].anchor_a, {1, 0.25}), 1e-6);
  EXPECT_NEAR(std::get<Distance>(back.joints[0].kind).spring.frequency, 1.5, 0.03);
}

TEST_F(DemiWrite, TheCartKeepsItsSuspension) {
  scene = load(project_path("corpus/samples/cart.json")).scene;
  EXPECT_EQ(verify(scene, written()).verdict, Verdict::equivalent);
  EXPECT_FALSE(reported("demi-joint-changed"));
}

TEST_F(DemiWrite, ABodyOnVeryManyWheelsIsStillWritten) {
  const int hull = add_dynamic(scene, box(2, 2));
  for (int i = 0; i < 400; ++i) {
    const Vec2 hub{i / 400.0 - 0.5, 0};
    add_joint(scene, Wheel{{0, 1}, {3, 0.7}}, hull, add_dynamic(scene, Circle{{}, 0.5}, {hub}), hub,
              hub);
  }
  const Scene result = written();
  EXPECT_FALSE(reported("limit-exceeded"));
  EXPECT_GT(result.bodies.size(), scene.bodies.size());
}

TEST_F(DemiWrite, AWheelWithoutASpringSlidesFreely) {
  const int post = add_fixed(scene, Circle{{}, 0.1});
  add_joint(scene, Wheel{{1, 1}}, post, add_dynamic(scene, Circle{{}, 0.5}, {{2, 2}}), {}, {2, 2});
  expect_same_motion();
}

TEST_F(DemiWrite, ASoftWeldBendsAndATwistedOneStraightens) {
  const int wall = add_fixed(scene, Circle{{}, 0.1}, {{0, 9}});
  add_joint(scene, Weld{0, {5, 0.7}}, wall, add_dynamic(scene, box(2, 0.2), {{1, 0}}), {}, {});
  add_joint(scene, Weld{0.4}, wall, add_dynamic(scene, box(1, 1), {{0, 5}}), {0, 5}, {0, 5});
  expect_same_motion();
}

TEST_F(DemiWrite, AVeryStiffSpringBecomesARod) {
  const int hook = add_fixed(scene, Circle{{}, 0.1}, {{0, 5}});
  add_joint(scene, Distance{5, {90, 1}}, hook, add_dynamic(scene, box(1, 1)), {0, 5}, {});
  EXPECT_EQ(written().bodies.size(), 2U);
  EXPECT_TRUE(reported("demi-joint-changed"));
}

TEST_F(DemiWrite, OnlyAProjectWithJointsGetsAShorterStep) {
  const int bob = add_dynamic(scene, box(1, 1));
  EXPECT_EQ(written().rules.steps_per_second, 60);
  add_joint(scene, Revolute{}, add_fixed(scene, Circle{{}, 0.1}, {{3, 0}}), bob, {3, 0}, {3, 0});
  scene = written();
  EXPECT_EQ(scene.rules.steps_per_second, 240);
  EXPECT_TRUE(reported("demi-step-changed"));
  scene.rules.steps_per_second = 50;
  EXPECT_EQ(written().rules.steps_per_second, 50);
}

TEST_F(DemiWrite, AMotorJointCorrectsAsFastUnderTheShorterStep) {
  const int base = add_fixed(scene, Circle{{}, 0.1}, {{0, 9}});
  add_joint(scene, MotorJoint{{1, -9}, 0, 1e4, 1e4, 0.02}, base, add_dynamic(scene, box(1, 1)), {},
            {});
  const Scene result = written();
  World world(result);
  run_for(world, 240);
  EXPECT_NEAR(world.state(1).pose.position.x, 1 - std::pow(1 - 0.02, 60), 0.01);
}

TEST_F(DemiWrite, ASleeperWakesOnlyIfBox2dWouldWakeIt) {
  add_floor(scene);
  for (const double height : {0.6, 5.0}) {
    scene.bodies[add_dynamic(scene, box(1, 1), {{height, height}})].awake = false;
  }
  const Scene result = written();
  EXPECT_TRUE(result.bodies[1].awake);
  EXPECT_FALSE(result.bodies[2].awake);
}

TEST_F(DemiWrite, HingesBeyondTheFirstLoopBecomeRods) {
  // A square of bars with a diagonal, which falls on one corner and must keep its shape.
  add_floor(scene);
  const std::array<Vec2, 4> corners{{{0, 1}, {2, 2}, {1, 4}, {-1, 3}}};
  std::multimap<int, int> bars_at;
  for (const auto& [from, to] : {std::pair{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}}) {
    const Vec2 span = corners[to] - corners[from];
    const int bar = add_dynamic(scene, box(length(span), 0.1),
                                {midpoint(corners[from], corners[to]), std::atan2(span.y, span.x)});
    scene.bodies[bar].colliders[0].filter.group = -1;
    for (const int corner : {from, to}) {
      if (const auto other = bars_at.find(corner); other != bars_at.end()) {
        add_joint(scene, Revolute{}, other->second, bar, corners[corner], corners[corner]);
      }
      bars_at.emplace(corner, bar);
    }
  }
  expect_same_motion(0.1);
  EXPECT_TRUE(reported("demi-joint-emulated"));
  EXPECT_FALSE(reported("demi-joint-changed"));
}

TEST_F(DemiWrite, AWheelKeepsItsMassWhenItsHingeBecomesRods) {
  // The ropes make loops that leave no room for the wheel's hinge.
  const int hull = add_dynamic(scene, box(3, 1));
  const int wheel = add_dynamic(scene, Circle{{}, 0.5}, {{0, -2}});
  add_joint(scene, Wheel{{0, 1}, {3, 0.7}}, hull, wheel, {0, -2}, {0, -2});
  for (const double x : {-1, 1}) add_joint(scene, Rope{9}, hull, wheel, {x, 0}, {0, -2});
  const Scene result = written();
  EXPECT_LT(result.bodies[wheel].mass.mass, 0.3 * scene.bodies[wheel].mass.mass);
  for (const auto& finding : verify(scene, result).findings) {
    EXPECT_NE(finding.diagnostic.code->name, "body-differs") << finding.diagnostic.message;
  }
}

TEST_F(DemiWrite, ThousandsOfBodiesOfTwoEntitiesNeedNoFilters) {
  for (int i = 0; i < 4100; ++i) {
    Body& body =
        scene.bodies[add_dynamic(scene, Polygon{{{0, 0}, {1, 0}, {0, 1}}}, {{3.0 * i, 0}})];
    body.colliders.emplace_back(body.colliders[0]).shape = Polygon{{{0, 0}, {-1, 0}, {0, -1}}};
  }
  EXPECT_TRUE(convert(scene, {.to = Format::demi, .effort = 0}));
}

TEST_F(DemiWrite, ALongRowOfLockedEntitiesIsNotFusedOnlyToBeSplit) {
  scene = empty_scene(Method::xpbd);
  for (int i = 0; i < 100; ++i) {
    add_dynamic(scene, Circle{{}, 0.4}, {{1.0 * i, 0}});
    if (i > 0)
      add_joint(scene, Prismatic{.limit = {true, 0, 0}}, i - 1, i, {1.0 * i, 0}, {1.0 * i, 0});
  }
  const Conversion result = convert(scene, {.to = Format::demi, .effort = 0});
  EXPECT_LE(result.report.bodies.at(0).new_names.size(), 32U);
}

TEST_F(DemiWrite, OneLoopOfJointsFitsAndASecondIsReported) {
  for (int i = 0; i < 4; ++i) add_dynamic(scene, Circle{{}, 0.1}, {{1.0 * i, 0}});
  for (const auto& [a, b] : {std::pair{0, 1}, {0, 2}, {0, 3}, {2, 3}}) {
    add_joint(scene, Rope{5}, a, b, {}, {});
  }
  EXPECT_EQ(written().joints.size(), 4U);
  add_joint(scene, Rope{5}, 1, 2, {}, {});
  EXPECT_EQ(written().joints.size(), 4U);
  EXPECT_TRUE(reported("demi-joint-changed"));
}

TEST_F(DemiWrite, FiltersKeepEveryPairAsLayersOrAsBits) {
  for (const int groups : {3, 40}) {
    std::vector<Filter> filters{{2, 1}, {2, 1}};
    for (int i = 0; i < 2 * groups; ++i) {
      filters.push_back({.group = static_cast<std::int16_t>(-1 - i / 2)});
    }
    scene = scene_of_filters(filters);
    EXPECT_EQ(pairs_of(written("alone.scene.json")), pairs_of(scene));
    const Scene result = written();
    EXPECT_EQ(pairs_of(result), pairs_of(scene));
    EXPECT_EQ(result.layers.has_value(), groups == 3);
    std::filesystem::remove(scratch.path() / "demi.project.json");
  }
}

TEST_F(DemiWrite, ALoneGroupStillMeetsWhatTheGameAdds) {
  scene = scene_of_filters({{{.group = -1}, {.group = -1}}});
  const Scene result = written();
  const LayerFilters layers = filters_of(result.layers.value_or(LayerMatrix{}));
  EXPECT_EQ(pairs_of(result), std::vector{false});
  EXPECT_TRUE(filters_collide(layers.at("default"), result.bodies[0].colliders[0].filter));
}

TEST_F(DemiWrite, WhatIsHingedToTerrainMeetsNoneOfItsEntities) {
  const int terrain = add_fixed(scene, Polygon{{{0, 0}, {1, 0}, {0, 1}}});
  auto& colliders = scene.bodies[terrain].colliders;
  colliders.resize(2, colliders[0]);
  colliders[1].shape = transformed(colliders[1].shape, {{30, 0}});
  const int door = add_dynamic(scene, box(1, 1));
  add_joint(scene, Revolute{}, terrain, door, {}, {});
  const int crate = add_dynamic(scene, box(1, 1), {{5, 0}});

  const Scene result = written();
  const auto filter_of = [&](int body) { return result.bodies.at(body).colliders.at(0).filter; };
  constexpr int far_piece = 3;
  EXPECT_FALSE(filters_collide(filter_of(door), filter_of(far_piece)));
  EXPECT_TRUE(filters_collide(filter_of(crate), filter_of(far_piece)));
  EXPECT_TRUE(filters_collide(filter_of(crate), filter_of(door)));
  EXPECT_FALSE(reported("demi-pairs-changed"));
}

TEST_F(DemiWrite, IdsAreUniqueAndSafeForTheValidatorsTextSearch) {
  scene = scene_of_filters(std::vector<Filter>(5));
  const std::array names{"a", "a", "a_2", "id", "asset://\"x"};
  for (std::size_t i = 0; i < names.size(); ++i) scene.bodies[i].name = names[i];
  std::string ids;
  for (const Body& body : written().bodies) ids += body.name + " ";
  EXPECT_EQ(ids, "a a_3 a_2 id_ asset_//_x ");
}

TEST_F(DemiWrite, ABodyThatSpinsWithItsRotationLockedKeepsItsCentreAndSwingsItsRod) {
  scene.gravity = {};
  const int spinner = add_dynamic(scene, Circle{{}, 0.5});
  scene.bodies[spinner].fixed_rotation = true;
  scene.bodies[spinner].angular_velocity = 2;
  scene.bodies[spinner].mass.center = {0.3, 0};
  expect_same_motion();

  const int ball = add_dynamic(scene, Circle{{}, 0.3}, {{4, 0}});
  add_joint(scene, Distance{3}, spinner, ball, {1, 0}, {4, 0});
  expect_same_motion();
}

TEST_F(DemiWrite, ARodWithoutLengthGetsTheLeastThatTheEngineTakes) {
  scene.bodies.emplace_back();
  add_joint(scene, Distance{0}, 0, add_dynamic(scene, Circle{{}, 0.5}), {}, {});
  EXPECT_NEAR(std::get<Distance>(written().joints.at(0).kind).length, 0.001, 1e-6);
}

}  // namespace
}  // namespace fx2dio::testing
