#include "verify/pairing/pairing.hpp"

#include <algorithm>

#include "scene/edit.hpp"
#include "scenes.hpp"

namespace fx2dio::testing {
namespace {

/// The yard with its crate cut into two halves that a weld holds together.
Scene with_split_crate() {
  Scene scene = Yard::scene();
  std::vector<bool> doomed(scene.bodies.size());
  doomed[Yard::crate] = true;
  remove_bodies(scene, doomed);
  const int left = add_dynamic(scene, box(0.5, 1), {{-5.25, 0.515}}, wood);
  const int right = add_dynamic(scene, box(0.5, 1), {{-4.75, 0.515}}, wood);
  add_joint(scene, Weld{}, left, right, {-5, 0.515}, {-5, 0.515});
  return scene;
}

TEST(Pairing, SurvivesShuffledNamesAnotherOrderAndAShift) {
  const Scene a = Yard::scene();
  Scene b = a;
  std::swap(b.bodies[Yard::crate], b.bodies[Yard::ball]);
  std::swap(b.bodies[Yard::crate].name, b.bodies[Yard::arm].name);
  shift_scene(b, {12.5, -3.25});

  const Verification verification = verify(a, b);
  EXPECT_EQ(verification.verdict, Verdict::equivalent) << story_of(verification);
  EXPECT_TRUE(verification.coverage.identical);
  EXPECT_NEAR(distance(verification.shift, {12.5, -3.25}), 0, 1e-9);
}

TEST(Pairing, TakesLockedPiecesAsOneBodyOnEitherSide) {
  const comparison::Pairing pairing =
      comparison::pair_bodies(Yard::scene(), with_split_crate(), 0.025);
  EXPECT_EQ(pairing.wholes[pairing.whole_of[0][Yard::crate]][1].size(), 2);
  expect_equivalent(Yard::scene(), with_split_crate());
  expect_equivalent(with_split_crate(), Yard::scene());
}

TEST(Pairing, FindsTheShiftOfALoneBodyThatWasCutUp) {
  Scene whole = empty_scene(Method::impulse);
  Scene cut = whole;
  add_dynamic(whole, box(3, 1));
  add_dynamic(cut, box(2, 1), {{9.5, 4}});
  add_dynamic(cut, box(1, 1), {{11, 4}});
  add_joint(cut, Weld{}, 0, 1, {10.5, 4}, {10.5, 4});
  EXPECT_EQ(comparison::pair_bodies(whole, cut, 0.025).shift, (Vec2{10, 4}));
}

TEST(Pairing, ReshapedCollidersDoNotOutvoteACentreOfMassOnAShiftOfWholeMetres) {
  Scene a = empty_scene(Method::impulse);
  add_dynamic(a, Circle{{}, 0.5});
  a.bodies[0].colliders.push_back({.shape = Circle{{1, 0}, 0.5}});
  Scene b = a;
  for (Collider& collider : b.bodies[0].colliders)
    std::get<Circle>(collider.shape).center.x += 0.02;
  shift_scene(b, {11, 45});
  EXPECT_EQ(comparison::pair_bodies(a, b, 0.025).shift, (Vec2{11, 45}));
}

TEST(Pairing, PiecesThatNothingLocksAreNotOneBody) {
  Scene loose = with_split_crate();
  loose.joints.pop_back();
  expect_different(Yard::scene(), loose, "is there but not here");
}

TEST(Pairing, AnUnpairedBodyIsAFinding) {
  Scene more = Yard::scene();
  more.bodies[add_dynamic(more, box(1, 1), {{-15, 0.515}})].name = "extra";
  expect_different(Yard::scene(), more, "body \"extra\" is there but not here");
  expect_different(more, Yard::scene(), "body \"extra\" is here but not there");
}

TEST(Pairing, ABodyWithoutAShapeMayGetOneThatOnlyGivesItMass) {
  Scene a = Yard::scene();
  a.bodies.push_back({.type = BodyType::dynamic, .pose = {{-15, 4}}, .mass = {1, {}, 1}});
  Scene b = a;
  b.bodies.back().colliders.push_back({.shape = Circle{{}, 1}, .filter = {.mask = 0}});
  expect_equivalent(a, b);
}

TEST(Pairing, ALinkAtTheCentreOfABodyThatWasCutUpDoesNotStandForIt) {
  Scene cut = in_other_engine(with_split_crate());
  const int link = add_dynamic(cut, box(1, 1), Yard::scene().bodies[Yard::crate].pose);
  cut.bodies[link].colliders[0].filter.mask = 0;
  for (const int end : {0, link - 1}) add_joint(cut, Revolute{}, end, link, {}, {});
  const comparison::Pairing pairing = comparison::pair_bodies(Yard::scene(), cut, 0.025);
  EXPECT_NE(pairing.linkage_of[1][link], no_index);
  EXPECT_TRUE(pairing.unpaired[1].empty());
}

TEST(Pairing, ABodyThatMeetsNothingInItsLevelMayGetAFilterThatSaysSo) {
  Scene a = empty_scene(Method::impulse);
  add_floor(a);
  a.bodies[add_dynamic(a, box(1, 1), {{0, 3}})].colliders[0].filter.mask = 2;
  Scene b = in_other_engine(a);
  b.bodies[1].colliders[0].filter.mask = 0;
  EXPECT_TRUE(comparison::pair_bodies(a, b, 0.025).unpaired[0].empty());
}

TEST(Pairing, AHubThatJoinsAWholeCrowdIsNoLink) {
  const Scene a = pile_scene(Method::impulse, 40);
  Scene b = in_other_engine(a);
  b.bodies.push_back({.type = BodyType::dynamic, .mass = {1, {}, 1}});
  const int hub = static_cast<int>(a.bodies.size());
  for (int ball = 3; ball < hub; ++ball) add_joint(b, Rope{.max_length = 99}, hub, ball, {}, {});
  EXPECT_EQ(comparison::pair_bodies(a, b, 0.025).unpaired[1], std::vector{hub});
}

TEST(Pairing, ABodyThatMovedAwayIsFoundByItsName) {
  Scene moved = Yard::scene();
  moved.bodies[Yard::crate].pose.position.x = -12;
  expect_different(
      Yard::scene(), moved,
      "the centre of mass of body \"crate\" is (-5, 0.515) here and (-12, 0.515) there");
}

TEST(Pairing, ABodyThatWasFixedIsNamedAsSuch) {
  Scene frozen = Yard::scene();
  frozen.bodies[Yard::crate].type = BodyType::fixed;
  expect_different(Yard::scene(), frozen, "body \"crate\" is free to move here and fixed there");
}

TEST(Pairing, MovingBodiesSettleTheShiftOverATiledTerrain) {
  Scene a = empty_scene(Method::impulse);
  Scene b = a;
  for (int i = 0; i < 60; ++i) add_fixed(a, box(1, 1), {{static_cast<double>(i), 0}});
  for (int i = 0; i < 20; ++i) add_fixed(b, box(3, 1), {{3.0 * i + 1, 0}});
  for (Scene* scene : {&a, &b}) add_dynamic(*scene, Circle{{}, 0.5}, {{7.3, 2}});
  shift_scene(b, {2, 0});
  EXPECT_EQ(comparison::pair_bodies(a, b, 0.025).shift, (Vec2{2, 0}));
}

TEST(Pairing, ATerrainThatWasMergedOutvotesACentreOfMassThatMoved) {
  Scene a = empty_scene(Method::impulse);
  Scene b = in_other_engine(a);
  add_fixed(a, Chain{{{-2, 0}, {-1, 0}, {0, 0}, {1, 0}, {2, 0}}});
  add_fixed(b, box(4, 0.015));
  for (Scene* scene : {&a, &b}) add_dynamic(*scene, box(0.6, 1.6), {{0.2, 0.815}});
  a.bodies[1].mass.center.y = -0.06;
  shift_scene(b, {13, 46});
  EXPECT_EQ(comparison::pair_bodies(a, b, 0.025).shift, (Vec2{13, 46}));
}

TEST(Pairing, APieceThatIsLockedToAKinematicHubYieldsToNothing) {
  Scene a = empty_scene(Method::impulse);
  a.gravity = {};
  a.bodies.push_back({.type = BodyType::kinematic, .angular_velocity = 0.3});
  Scene b = in_other_engine(a);
  a.bodies[0].colliders.push_back({.shape = Circle{{3, 0}, 0.5}});
  const int piece = add_dynamic(b, Circle{{}, 0.5}, {{3, 0}});
  b.bodies[piece].velocity = {0, 0.9};
  b.bodies[piece].angular_velocity = 0.3;
  add_joint(b, Weld{}, 0, piece, {3, 0}, {3, 0});
  expect_equivalent(a, b);
  expect_equivalent(b, a);
}

TEST(Pairing, AnEditToTheOnlyFloorIsNoShift) {
  Scene a = empty_scene(Method::impulse);
  add_floor(a);
  add_dynamic(a, Circle{{}, 0.5}, {{0, 2}});
  Scene b = a;
  std::get<Polygon>(b.bodies[0].colliders[0].shape).vertices[0].x *= 1.5;
  EXPECT_EQ(comparison::pair_bodies(a, b, 0.025).shift, Vec2{});
}

TEST(Pairing, TellsApartBodiesInOnePlace) {
  Scene a = empty_scene(Method::impulse);
  for (int i = 0; i < 20; ++i) {
    Body& body = a.bodies[add_dynamic(a, Circle{{}, 0.5})];
    body.velocity = {static_cast<double>(i), 0};
    body.colliders[0].filter.group = -1;
  }
  Scene b = a;
  std::ranges::reverse(b.bodies);
  EXPECT_TRUE(verify(a, b).coverage.identical);
}

TEST(Pairing, ABodyThatMeetsNothingIsNotTakenForItsOwnLink) {
  Scene a = empty_scene(Method::impulse);
  const int ghost = add_dynamic(a, Circle{{}, 0.5}, {{3, 3}});
  a.bodies[ghost].name = "ghost";
  Scene b = in_other_engine(a);
  a.bodies[ghost].colliders[0].filter.mask = 0;
  b.bodies[ghost].colliders[0].surface.sensor = true;
  b.bodies.push_back({.type = BodyType::dynamic, .pose = {{3, 3}}, .mass = {0.1}});
  const comparison::Pairing pairing = comparison::pair_bodies(a, b, 0.025);
  EXPECT_EQ(pairing.whole_of[0][ghost], pairing.whole_of[1][ghost]);
}

}  // namespace
}  // namespace fx2dio::testing
