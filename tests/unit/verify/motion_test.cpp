#include <algorithm>

#include "scenes.hpp"
#include "verify/motion/neighbourhoods.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::HasSubstr;

void add_idle_crates(Scene& scene) {
  add_fixed(scene, box(10, 1), {{20, -0.5}}, wood);
  for (const double x : {17, 19, 21}) add_dynamic(scene, box(1, 1), {{x, 0.515}}, wood);
}

/// A ball on the very top of another falls to whichever side a hair's breadth sends it.
Scene balanced_ball(double x) {
  Scene scene = empty_scene(Method::impulse);
  scene.rules.allow_sleep = false;
  add_fixed(scene, Circle{{}, 0.5});
  scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{x, 1}})].name = "acrobat";
  return scene;
}

/// A motor presses it against its limit. How far it first sinks in depends on the step.
Scene pressed_flipper(Limit limit) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies.emplace_back();
  const int flipper = add_dynamic(scene, box(1.5, 0.2), {{0.75, 0}});
  scene.bodies[flipper].name = "flipper";
  add_joint(scene, Revolute{.limit = limit, .motor = {true, -10, 1000}}, 0, flipper, {}, {});
  add_idle_crates(scene);
  return scene;
}

TEST(Motion, NamesTheTimeAndTheErrorThatPhysicsPredicts) {
  Scene a = empty_scene(Method::impulse);
  add_dynamic(a, Circle{{}, 0.5});
  add_dynamic(a, Circle{{}, 0.5}, {{5, 0}});
  Scene b = a;
  b.gravity.y = -earth_gravity / 2;

  const Verification verification = verify(a, b);
  ASSERT_EQ(verification.outcome(Stage::free_motion), Outcome::failed);
  const Finding& first = verification.findings.front();
  // The gap is half the fall of 5 t², and passes 0.05 m plus a tenth of it at 0.16 s.
  EXPECT_NEAR(first.time.value_or(0), 0.16, 0.05);
  EXPECT_NEAR(first.error, 10, 0.1);
  EXPECT_EQ(first.cause, "gravity of the world is (0, -10) m/s² here and (0, -5) m/s² there");
  EXPECT_EQ(first.knock_ons.size(), 1);
}

TEST(Motion, FoldsWhatTheFirstBodyHitsUnderIt) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies[add_dynamic(a, Circle{{}, 0.5}, {{3, 0}})].name = "target";
  Body& cue = a.bodies[add_dynamic(a, Circle{{}, 0.5})];
  cue.name = "cue";
  cue.velocity = {4, 0};
  Scene b = a;
  b.bodies[1].velocity = {2, 0};

  const Finding first = verify(a, b).findings.at(0);
  EXPECT_EQ(first.diagnostic.object, "cue");
  EXPECT_THAT(first.cause, HasSubstr("the starting velocity of body \"cue\""));
  ASSERT_EQ(first.knock_ons.size(), 1);
  EXPECT_EQ(first.knock_ons[0].diagnostic.object, "target");
}

TEST(Motion, BlamesAnAngleRatherThanAllThatItMoves) {
  Scene b = Yard::scene();
  b.bodies[Yard::arm].pose.angle = 2;
  EXPECT_EQ(verify(Yard::scene(), b).findings.at(0).cause,
            "the starting angle of body \"arm\" is 0 rad here and 2 rad there");
}

TEST(Motion, ChaosIsNoDifference) {
  const Scene a = pile_scene(Method::impulse, 60);
  Scene b = a;
  std::ranges::reverse(b.bodies);
  b.bodies[5].pose.position.x += 0.002;

  const Verification verification = verify(a, b, {.seconds = 3});
  EXPECT_FALSE(verification.coverage.identical);
  EXPECT_NE(verification.verdict, Verdict::different) << story_of(verification);
  EXPECT_LT(verification.coverage.free_motion, 1);
}

TEST(Motion, ANeighbourhoodHoldsWhatIsJointedOrComesNear) {
  Scene scene = empty_scene(Method::impulse);
  scene.gravity = {};
  for (const double x : {0, 20, 40, 60}) add_dynamic(scene, Circle{{}, 0.5}, {{x, 0}});
  scene.bodies[0].velocity = {9, 0};  // it stops a metre short of the next
  add_joint(scene, Rope{.max_length = 50}, 1, 2, {20, 0}, {40, 0});
  const comparison::Context context(scene, scene, {});
  comparison::Trial trial = comparison::free_trial(context, 2);
  trial.runs[0] = comparison::run_scene(scene, {}, trial.times);
  EXPECT_EQ(comparison::neighbourhoods_of(context, trial), (std::vector{0, 0, 0, 3}));
}

TEST(Motion, IsInconclusiveWhenTooLittleCanBeJudged) {
  const Verification verification =
      verify(balanced_ball(0.0002), balanced_ball(-0.0002), {.seconds = 8});
  EXPECT_EQ(verification.verdict, Verdict::inconclusive) << story_of(verification);
  EXPECT_THAT(verification.doubts, ::testing::Contains(HasSubstr("chaotic")));
}

TEST(Motion, IdleBodiesDoNotVouchForOneThatChaosTakes) {
  Scene a = balanced_ball(0.0002);
  Scene b = balanced_ball(-0.0002);
  for (Scene* scene : {&a, &b}) add_idle_crates(*scene);
  const Verification verification = verify(a, b, {.seconds = 8});
  EXPECT_EQ(verification.verdict, Verdict::inconclusive) << story_of(verification);
  EXPECT_THAT(verification.doubts, ::testing::Contains(HasSubstr("body \"acrobat\" strays")));
}

TEST(Motion, AnUnsteadyStartExcusesOnlyAStrayOfItsOwnSize) {
  const Scene a = pressed_flipper({true, 0, 1});
  const auto verified = [&](double lower) { return verify(a, pressed_flipper({true, lower, 1})); };

  const Verification far = verified(-2);
  EXPECT_EQ(far.outcome(Stage::free_motion), Outcome::failed);
  EXPECT_THAT(story_of(far), HasSubstr("body \"flipper\" parts at 0.05 s in free motion"));

  const Verification near = verified(-0.25);
  EXPECT_EQ(near.outcome(Stage::free_motion), Outcome::undecided);
  EXPECT_THAT(near.doubts, ::testing::Contains(HasSubstr("further than chaos is likely to")));
}

TEST(Motion, ToleranceScalesWithTheBodies) {
  const auto verdict_at = [](double size) {
    Scene a = empty_scene(Method::impulse);
    a.gravity = {};
    add_fixed(a, box(size, size), {{0, -50 * size}});
    add_dynamic(a, box(size, size));
    Scene b = a;
    b.bodies[1].velocity.x = 0.01;
    return verify(a, b).verdict;
  };
  EXPECT_EQ(verdict_at(1), Verdict::equivalent);
  EXPECT_EQ(verdict_at(0.02), Verdict::different);
}

TEST(Motion, AWallThatEndsALongFlightIsAFinding) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies[add_dynamic(a, Circle{{}, 0.5}, {{10, 50}})].velocity = {40, 0};
  Scene b = in_other_engine(a);
  b.walls = Vec2{85, 100};  // 5 m short of a flight of 80 m
  expect_different(a, b, "it reaches the scene's walls there");
}

TEST(Motion, SubSteppingSlowsALevelOfManyImpacts) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies[add_dynamic(a, Circle{{}, 0.5}, {}, {.restitution = 1})].velocity = {50, 0};
  for (const double x : {2, -2}) add_fixed(a, box(1, 18), {{x, 0}});
  a.bodies[add_dynamic(a, Circle{{}, 0.5}, {{9, 0}})].velocity = {3, 0};
  Scene b = a;
  b.rules.stop_at_first_impact = true;
  expect_different(a, b, "sub-stepping of the world is off here and on there");
}

TEST(Motion, BlamesADistanceAtWhichFx2dRoundsSpeeds) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies[add_dynamic(a, Circle{{}, 0.5})].velocity = {1, 0};
  Scene b = in_other_engine(a);
  b.bodies[0].pose.position.x = 5000;
  expect_different(a, b, "so far from the origin there that its speed is rounded");
}

TEST(Probes, KicksFindWhatALevelAtRestHides) {
  Scene a = empty_scene(Method::impulse);
  add_floor(a, wood);
  a.bodies[add_dynamic(a, box(1, 1), {{0, 0.515}}, wood)].linear_damping = 1;
  Scene b = in_other_engine(a);
  b.rules.quirks.damping_ignored = true;

  const Verification verification = verify(a, b);
  EXPECT_EQ(verification.outcome(Stage::structure), Outcome::passed);
  EXPECT_EQ(verification.outcome(Stage::free_motion), Outcome::passed);
  EXPECT_EQ(verification.outcome(Stage::probes), Outcome::failed);
  EXPECT_THAT(story_of(verification), HasSubstr("<= the linear damping of body 1 is 1 1/s here"));
}

TEST(Probes, KicksFindALinkageThatLacksItsLimit) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  const int post = add_fixed(a, box(1, 1), {{-9, 0}});
  const int door = add_dynamic(a, box(2, 0.2), {{1, 0}});
  Scene b = in_other_engine(a);
  add_joint(a, Revolute{.limit = {true, -2, 2}}, post, door, {}, {});
  add_joint(b, Revolute{}, post, door, {}, {});
  add_joint(b, Revolute{}, post, door, {}, {});
  expect_different(a, b, "after kicks towards upper limits");
}

TEST(Probes, ThrownBallsFindALineThatHoldsFromOneSideOnly) {
  Scene a = empty_scene(Method::impulse);
  add_fixed(a, Chain{{{-5, 0}, {0, 0}, {5, 0}}});
  Scene b = in_other_engine(a);
  std::get<Chain>(b.bodies[0].colliders[0].shape).facing = Facing::left;
  expect_different(a, b, "a ball thrown at body 0 parts");
}

TEST(Probes, RaysMeetWhatOnlyOneSceneHas) {
  Scene b = Yard::scene();
  b.bodies[Yard::ledge].colliders.clear();
  expect_different(Yard::scene(), b, "meets body \"ledge\" after 0.6 m here and nothing there");
}

TEST(Probes, ABlowUpOnOneSideIsAFinding) {
  Scene b = in_other_engine(Yard::scene());
  b.rules.quirks.hinge_limits_reversed = true;
  expect_different(Yard::scene(), b, "body \"arm\" blows up there");
}

TEST(Following, AllowsATenthOfThePathAndIgnoresWholeTurns) {
  const comparison::Path expected{{}, {{10, 0}, 1}, {{20, 0}, 1}};
  const comparison::Path actual{{}, {{10, 2.1}, 1 + 2 * pi}};
  const std::vector<comparison::Gap> gaps = comparison::gaps_between(expected, actual, {});
  EXPECT_NEAR(gaps[1].share(), 2, 1e-9);
  EXPECT_NEAR(gaps[1].angle, 0, 1e-9);
  EXPECT_EQ(gaps[2].share(), unlimited);
}

}  // namespace
}  // namespace fx2dio::testing
