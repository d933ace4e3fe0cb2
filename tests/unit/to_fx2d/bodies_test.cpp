#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "support/converted.hpp"
#include "support/levels.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio {
namespace {

using namespace testing;

void add_part(Body& body, const Rectangle& part, Surface surface = {0.4, 0.4}) {
  Collider& collider = body.colliders.emplace_back();
  collider.shape = polygon_of(part);
  collider.surface = surface;
  collider.density = surface.sensor ? 0 : 1;
  if (body.type == BodyType::dynamic) body.mass = mass_of_colliders(body);
}

/// A table, which no single convex shape can stand for.
int add_table(Scene& scene, Pose pose) {
  const int table = add_dynamic(scene, box(3, 0.3), pose, {0.4, 0.4});
  for (const double x : {-1.3, 1.3}) add_part(scene.bodies[table], {{{x, -0.65}}, {0.3, 1}});
  return table;
}

TEST(ToFx2dBodies, PiecesKeepTheMassCentreAndInertiaOfTheWhole) {
  Scene scene = empty_scene(Method::impulse);
  const Body& table = scene.bodies[add_table(scene, {{0, 5}, 0.3})];
  const Converted level(scene);
  ASSERT_EQ(level.scene().bodies.size(), 3);
  MassProperties whole;
  for (const Body& piece : level.scene().bodies) {
    whole = combined(whole, {piece.mass.mass, piece.pose.position, piece.mass.inertia});
  }
  EXPECT_NEAR(whole.mass, table.mass.mass, 1e-5);
  EXPECT_NEAR(whole.inertia, table.mass.inertia, 1e-3);
  EXPECT_LT(distance(whole.center - level.conversion().report.offset, world_center(table)), 0.02);
}

TEST(ToFx2dBodies, ATableLandsOnItsLegsAndKeepsItsGap) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene, {0.4, 0.4});
  add_table(scene, {{0, 1.5}});
  scene.bodies[add_dynamic(scene, Circle{{}, 0.2}, {{-0.5, 0.21}})].velocity = {0.3, 0};
  EXPECT_TRUE(Converted(scene).follows());
}

TEST(ToFx2dBodies, ARingOfManyPiecesDoesNotShakeApart) {
  Scene scene = empty_scene(Method::impulse);
  scene.gravity = {};
  Body& ring = scene.bodies[add_dynamic(scene, polygon_of({{{2, 0}}, {0.1, 0.45}}))];
  for (int i = 1; i < 30; ++i)
    add_part(ring, {{rotated({2, 0}, i * pi / 15), i * pi / 15}, {0.1, 0.45}});
  ring.angular_velocity = 1;
  EXPECT_TRUE(Converted(scene).follows(5));
}

TEST(ToFx2dBodies, ABodyOfPiecesThatStartsInTheFloorIsNotThrown) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  const int table = add_table(scene, {{0, 1.12}});
  const Converted level(scene);
  EXPECT_TRUE(level.reports("start-settled"));
  EXPECT_NEAR(level.motion_of(table, 15).position.y, 0, 0.01);
}

TEST(ToFx2dBodies, ABallWhoseCentreStartsInTheFloorComesOut) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  add_dynamic(scene, Circle{{}, 0.5}, {{0, -0.01}});
  EXPECT_NEAR(Converted(scene).motion_of(1, 60).position.y, 0.5, 0.03);
}

TEST(ToFx2dBodies, TheCentreOfMassOfALopsidedPolygonStaysItsCentroid) {
  Scene scene = empty_scene(Method::impulse);
  const Polygon wedge{{{0, 0}, {4, 0}, {4, 0.2}, {3.8, 0.4}, {0, 2}}};
  const Vec2 center = world_center(scene.bodies[add_dynamic(scene, wedge)]);
  ASSERT_GT(distance(center, vertex_mean(wedge.vertices)), 0.8);
  const Converted level(scene);
  EXPECT_LT(
      distance(level.scene().bodies.at(0).pose.position, center + level.conversion().report.offset),
      0.04);
}

TEST(ToFx2dBodies, AHeavyBallastIsReported) {
  Scene scene = empty_scene(Method::impulse);
  MassProperties& mass = scene.bodies[add_table(scene, {})].mass;
  mass.inertia /= 10;  // less than any sharing among its pieces has
  EXPECT_TRUE(Converted(scene).reports("ballast-added"));
}

TEST(ToFx2dBodies, AnOffsetThatTheEngineDoesNotTurnIsReported) {
  const Scene scene = scene_from(R"(
scene: {size: [20, 20]}
entities:
  plank:
    pose: [5, 3, 0]
    physics: {mass: 0, inertia: 2}
    collision: {geometry: {rectangle: [4, 0.3]}, pose: [0.5, 0, 0]}
)",
                                 Format::fx2d_engine);
  EXPECT_TRUE(Converted(scene, {.to = Format::fx2d_manual}).reports("offset-turns"));
  EXPECT_FALSE(Converted(scene, {.to = Format::fx2d_engine}).reports("offset-turns"));
}

TEST(ToFx2dBodies, ASensorRidesWithItsBody) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  add_part(scene.bodies[add_dynamic(scene, box(1, 2), {{0, 2}})], {{{0, -1.1}}, {0.5, 0.4}},
           {.sensor = true});
  const Converted level(scene);
  EXPECT_EQ(level.conversion().report.bodies[1].new_names.size(), 2);
  EXPECT_TRUE(level.follows());
}

TEST(ToFx2dBodies, TheArmsOfASpinningKinematicBodyGoRound) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  Body& mill = scene.bodies[add_fixed(scene, polygon_of({{{1.5, 0}}, {1, 0.2}}), {{0, 1}})];
  add_part(mill, {{{-1.5, 0}}, {1, 0.2}});
  mill.type = BodyType::kinematic;
  mill.angular_velocity = 2;
  EXPECT_TRUE(Converted(scene).follows());
}

TEST(ToFx2dBodies, ASleeperHangsInTheAirUntilItIsHit) {
  Scene scene = empty_scene(Method::impulse);
  const int crate = add_dynamic(scene, box(1, 1), {{0, 5}});
  scene.bodies[crate].awake = false;
  Body& ball = scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{-7, 5}})];
  ball.gravity_scale = 0;
  ball.velocity = {3, 0};
  const Converted level(scene);
  EXPECT_LT(length(level.motion_of(crate, 110).position), 0.005);
  EXPECT_NEAR(level.motion_of(crate, 180).position.y, -earth_gravity / 2, 0.6);
}

TEST(ToFx2dBodies, DampingDecaysSpeedAndSpinAtTheirOwnRates) {
  Scene scene = empty_scene(Method::impulse);
  scene.gravity = {};
  Body& puck = scene.bodies[add_dynamic(scene, Circle{{}, 0.5})];
  puck.velocity = {3, 4};
  puck.angular_velocity = 2;
  puck.linear_damping = 1;
  puck.angular_damping = 2;
  for (const Format to : {Format::fx2d, Format::fx2d_0_1}) {
    const Pose moved = Converted(scene, {.to = to, .effort = 0}).motion_of(0, 120);
    EXPECT_NEAR(length(moved.position), 5 * (1 - std::exp(-2)), 0.1);
    EXPECT_NEAR(moved.angle, 1 - std::exp(-4), 0.03);
  }
}

TEST(ToFx2dBodies, AnInactiveBodyNeitherMovesNorBlocks) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies[add_dynamic(scene, box(2, 1))].active = false;
  scene.bodies[add_fixed(scene, Chain{{{-3, -2}, {3, -2}}})].active = false;
  add_dynamic(scene, Circle{{}, 0.3}, {{0, 2}});
  EXPECT_TRUE(Converted(scene).follows());
}

TEST(ToFx2dBodies, MassesOverTheLimitAreScaledTogether) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies[add_dynamic(scene, box(1, 1))].mass = {4e6, {}, 1e6};
  add_dynamic(scene, box(1, 1), {{3, 0}});
  const Converted level(scene);
  EXPECT_EQ(level.conversion().report.mass_scale, 0.01);
  EXPECT_NEAR(level.scene().bodies[0].mass.mass / level.scene().bodies[1].mass.mass, 4e6, 1);
}

TEST(ToFx2dBodies, ASpinWithoutInertiaIsAboutTheCentreOfMass) {
  Scene scene = empty_scene(Method::impulse);
  Body& body = scene.bodies[add_dynamic(scene, Polygon{{{-1, -1}, {3, -1}, {3, 1}, {-1, 1}}})];
  body.mass.center = {};
  body.fixed_rotation = true;
  body.angular_velocity = 2;
  EXPECT_TRUE(Converted(scene).follows(1));
}

TEST(ToFx2dBodies, AStartFasterThanBox2DAllowsIsCapped) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies[add_dynamic(scene, Circle{{}, 0.5})].velocity = {500, 0};
  const Converted level(scene);
  EXPECT_TRUE(level.reports("speed-capped"));
  EXPECT_NEAR(level.motion_of(0, 30).position.x, 60, 0.5);
}

TEST(ToFx2dBodies, AShotThatCanPassAWallBetweenSubstepsIsReported) {
  Scene scene = empty_scene(Method::impulse);
  const int shot = add_dynamic(scene, Circle{{}, 0.05});
  scene.bodies[shot].velocity = {60, 0};  // 0.071 m in a substep
  EXPECT_TRUE(Converted(scene).reports("may-tunnel"));
  scene.bodies[shot].velocity = {40, 0};  // 0.048 m
  EXPECT_FALSE(Converted(scene).reports("may-tunnel"));
}

TEST(ToFx2dBodies, AFallPastBox2dsSpeedLimitIsReported) {
  const auto reported_from = [](double height) {
    Scene scene = empty_scene(Method::impulse);
    scene.gravity = {0, -200};  // 120 m/s after 36 m
    add_floor(scene);
    add_dynamic(scene, box(1, 1), {{0, height}});
    return Converted(scene).reports("fall-uncapped");
  };
  EXPECT_TRUE(reported_from(40));
  EXPECT_FALSE(reported_from(30));
}

TEST(ToFx2dBodies, ABodyOfPiecesIsToldThatATrampolineThrowsItLess) {
  for (const double restitution : {0.0, 0.8}) {
    Scene scene = empty_scene(Method::impulse);
    add_floor(scene, {.restitution = restitution});
    Body& dumbbell = scene.bodies[add_dynamic(scene, Circle{{-1, 0}, 0.5}, {{0, 3}})];
    dumbbell.colliders.emplace_back().shape = Circle{{1, 0}, 0.5};
    dumbbell.mass = {2, {}, 2.25};
    EXPECT_EQ(Converted(scene).reports("bounce-lost"), restitution > 0);
  }
}

TEST(ToFx2dBodies, ACapsulesTiltIsSaidToDependOnTheReading) {
  for (const double angle : {0.0, 0.5}) {
    Scene scene = empty_scene(Method::xpbd);
    add_fixed(scene, Capsule{{-1, 0}, {1, 0}, 0.3}, {{5, 5}, angle});
    EXPECT_EQ(Converted(scene).reports("tilt-in-radians"), angle != 0);
  }
}

TEST(ToFx2dBodies, TheVelocityOfAStaticBodyIsNotLostInSilence) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies[add_floor(scene)].velocity = {2, 0};
  EXPECT_TRUE(Converted(scene).reports("fixed-body-stilled"));
}

}  // namespace
}  // namespace fx2dio
