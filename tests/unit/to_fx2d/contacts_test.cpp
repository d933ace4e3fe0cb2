#include "fx2dio/convert.hpp"
#include "support/converted.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio {
namespace {

using namespace testing;

TEST(ToFx2dContacts, ABlockSlidesDownASlopeAtTheSourcesRate) {
  constexpr double slope = 0.4;
  const double friction = std::sqrt(0.1 * 0.9);
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, box(40, 1), {{}, -slope}, {0.9, 0.9});
  add_dynamic(scene, box(1, 0.5), {rotated({0, 0.765}, -slope), -slope}, {0.1, 0.1});
  const double acceleration = earth_gravity * (std::sin(slope) - friction * std::cos(slope));
  EXPECT_NEAR(length(Converted(scene).motion_of(1, 120).position), 2 * acceleration, 0.1);
}

TEST(ToFx2dContacts, ACharacterThatCannotTurnGripsAsBeforeOnItsFaceAndOnItsCorner) {
  const Surface rough{0.4, 0.4};
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene, rough, 18);
  add_fixed(scene, box(18, 1), {{30, 3}, 0.3}, rough);
  const int slider = add_dynamic(scene, box(1, 1), {{0, 0.515}}, rough);
  const int stander = add_dynamic(scene, box(1, 1), {{30, 4.2}}, rough);
  scene.bodies[slider].fixed_rotation = scene.bodies[stander].fixed_rotation = true;
  scene.bodies[slider].velocity = {4, 0};
  const Converted level(scene);
  EXPECT_NEAR(level.motion_of(slider, 120).position.x, 2, 0.1);     // v² / 2µg
  EXPECT_LT(length(level.motion_of(stander, 120).position), 0.05);  // as tan 0.3 < 0.4
}

TEST(ToFx2dContacts, HalvingACratesFrictionLeavesTheGroundRightForABall) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene, {0.5, 0.5});
  add_dynamic(scene, box(1, 1), {{-8, 2}}, {0.5, 0.5});
  add_dynamic(scene, Circle{{}, 0.5}, {{8, 2}}, {0.5, 0.5});
  const Converted level(scene);
  std::vector<double> frictions;
  for (const Body& entity : level.scene().bodies)
    frictions.push_back(entity.colliders[0].surface.dynamic_friction);
  EXPECT_EQ(frictions, (std::vector<double>{0.5, 0.25, 0.5}));
}

TEST(ToFx2dContacts, RoundingIsNotReportedAsAChangeOfFriction) {
  Scene scene = empty_scene(Method::impulse);
  const Surface rubber{0.95F, 0.95F};
  add_floor(scene, rubber);
  add_dynamic(scene, Circle{{}, 0.5}, {{0, 2}}, rubber);
  EXPECT_FALSE(Converted(scene).reports("friction-fitted"));
}

TEST(ToFx2dContacts, AStackRestsAtTheHeightThatTheSkinGaveIt) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  for (int i = 0; i < 8; ++i) add_dynamic(scene, box(1, 1), {{0, 0.515 + 1.015 * i}}, {0.5, 0.5});
  EXPECT_TRUE(Converted(scene).follows());  // without the skin, the top would sink 0.12 m
}

TEST(ToFx2dContacts, ALoneBoxKeepsItsSize) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, box(2, 1));
  EXPECT_NE(Converted(scene).text().find("rectangle: [2, 1]"), std::string::npos);
}

TEST(ToFx2dContacts, AChainHoldsOnBothSidesAndCarriesAPlankOnItsPeaks) {
  for (const double side : {1, -1}) {
    Scene scene = empty_scene(Method::impulse);
    scene.gravity = side * scene.gravity;
    add_fixed(scene, Chain{{{-2, -side}, {-1, 0}, {0, -side}, {1, 0}, {2, -side}}});
    add_dynamic(scene, box(5, 0.2), {{0, side}});
    EXPECT_NEAR(Converted(scene).motion_of(1, 120).position.y, -0.89 * side, 0.02);
  }
}

TEST(ToFx2dContacts, ABoxSlidesOverTheSeamsOfAChain) {
  Scene scene = empty_scene(Method::impulse);
  Chain floor;
  for (int i = -2; i < 30; ++i) floor.points.push_back({0.25 * i, -1e-4 * i * i});
  add_fixed(scene, floor);
  scene.bodies[add_dynamic(scene, box(0.6, 0.3), {{0, 0.165}})].velocity = {1, 0};
  EXPECT_TRUE(Converted(scene).follows(4));
}

Scene ball_over_crate(Filter ball, Filter crate) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  scene.bodies[add_dynamic(scene, box(1, 1), {{0, 0.515}})].colliders[0].filter = crate;
  scene.bodies[add_dynamic(scene, Circle{{}, 0.25}, {{0, 2.25}})].colliders[0].filter = ball;
  return scene;
}

TEST(ToFx2dContacts, FilteredPairsPassThroughEachOther) {
  const Scene by_bits = ball_over_crate({.mask = 1}, {.category = 2});
  const Scene by_group = ball_over_crate({.group = -1}, {.group = -1});
  for (const Scene* scene : {&by_bits, &by_group}) {
    for (const Format to : {Format::fx2d, Format::fx2d_0_1}) {
      const Converted level(*scene, {.to = to, .effort = 0});
      EXPECT_NEAR(level.motion_of(2, 90).position.y, -2, 0.02);
      EXPECT_EQ(level.conversion().report.disable_collision,
                (std::vector<std::pair<std::string, std::string>>{{"body1", "body2"}}));
    }
  }
}

TEST(ToFx2dContacts, PairsBeyondTheBudgetOfJointsAreStillListed) {
  Scene scene = empty_scene(Method::impulse);
  for (int i = 0; i < 100; ++i) {
    scene.bodies[add_dynamic(scene, Circle{{}, 0.1}, {{1.0 * i, 0}})].colliders[0].filter.group =
        -1;
  }
  const Converted level(scene);
  EXPECT_TRUE(level.reports("filter-dropped"));
  EXPECT_EQ(level.conversion().report.disable_collision.size(), 100 * 99 / 2);
}

TEST(ToFx2dContacts, AJointKeepsABodyFromEveryPieceOfTheOther) {
  Scene scene = empty_scene(Method::impulse);
  const int frame = add_fixed(scene, Chain{{{-3, 0}, {0, -1}, {3, 0}}});
  const int arm = add_dynamic(scene, box(2, 0.2), {{1, 0.3}});
  add_joint(scene, Revolute{}, frame, arm, {0, 0.3}, {0, 0.3});
  EXPECT_TRUE(Converted(scene).follows());
}

TEST(ToFx2dContacts, OnlyLargeTerrainIsKeptFromCollidingWithItself) {
  for (const int stones : {100, 500}) {
    Scene scene = empty_scene(Method::impulse);
    for (int i = 0; i < stones; ++i) add_fixed(scene, Circle{{}, 0.6}, {{1.0 * i, 0}});
    add_dynamic(scene, Circle{{}, 0.5}, {{0.5, 2}});
    const Converted level(scene);
    EXPECT_EQ(std::ssize(level.scene().joints), stones == 500 ? stones - 1 : 0);
    EXPECT_TRUE(level.follows(1));
    EXPECT_TRUE(convert(level.scene(), {.to = Format::rube}).report.joints.empty());
  }
}

TEST(ToFx2dContacts, SurfacesStayWithinWhatTheEngineAccepts) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, Circle{{}, 0.5}, {}, {50, 50, 1.2});
  const Converted level(scene);
  EXPECT_TRUE(level.reports("bounce-capped"));
  EXPECT_NE(level.text().find("dynamic_friction: 10\n"), std::string::npos);
}

TEST(ToFx2dContacts, ALineStillFallsThroughAnotherLine) {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, Edge{{-5, 0}, {5, 0}});
  const int stick = add_dynamic(scene, Edge{{-1, 0}, {1, 0}}, {{0, 1}});
  scene.bodies[stick].mass = {1, {}, 0.3};
  EXPECT_NEAR(Converted(scene).motion_of(stick, 60).position.y, -5, 0.1);
}

}  // namespace
}  // namespace fx2dio
