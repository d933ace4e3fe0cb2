#include "scene/edit.hpp"
#include "scene/mass_scale.hpp"
#include "scenes.hpp"

namespace fx2dio::testing {
namespace {

Collider& collider(Scene& scene, int body) { return scene.bodies[body].colliders[0]; }

/// Without the hinge, whose limit the two engines treat differently.
Scene plain_yard() {
  Scene scene = Yard::scene();
  remove_bodies(scene, {false, false, false, true, false});
  return scene;
}

TEST(Structure, FindsAShortHoleInALongFloorFarFromEverything) {
  Scene whole = Yard::scene();
  Scene holed = whole;
  add_fixed(whole, Edge{{100, 0}, {900, 0}});
  add_fixed(holed, Edge{{100, 0}, {333, 0}});
  Scene cut = holed;
  add_fixed(holed, Edge{{333.3, 0}, {900, 0}});
  add_fixed(cut, Chain{{{333, 0}, {500, 0}, {900, 0}}});
  expect_different(whole, holed, "covers (333");
  expect_equivalent(whole, cut);
}

TEST(Structure, ComparesTheVelocityOfEachFixedBody) {
  Scene a = Yard::scene();
  Scene b = a;
  a.bodies[Yard::ledge].velocity = {2, 0};
  b.bodies[Yard::ledge].velocity = {-2, 0};
  expect_different(a, b, "velocity of body \"ledge\" is (2, 0) m/s here and (-2, 0) m/s there");
  expect_equivalent(a, a);
}

TEST(Structure, TheCentreOfABodyThatOnlyKeepsItsSpinMatters) {
  Scene a = empty_scene(Method::impulse);
  add_dynamic(a, box(1, 1));
  a.bodies[0].fixed_rotation = true;
  Scene b = a;
  b.bodies[0].mass.center = {0.4, 0};
  expect_equivalent(a, b);
  a.bodies[0].angular_velocity = b.bodies[0].angular_velocity = 2;
  expect_different(a, b, "the centre of mass");
}

TEST(Structure, TellsAFilledShapeFromItsOutline) {
  Scene hollow = Yard::scene();
  std::vector<Vec2> loop = box(4, 1).vertices;
  loop.push_back(loop.front());
  collider(hollow, Yard::ledge).shape = Chain{loop};
  expect_different(Yard::scene(), hollow, "body \"ledge\" covers");
}

TEST(Structure, NamesASensorAndAOneSidedLine) {
  Scene b = Yard::scene();
  collider(b, Yard::ledge).surface.sensor = true;
  expect_different(Yard::scene(), b, "body \"ledge\" is solid here and a sensor there");

  Scene a = Yard::scene();
  collider(a, Yard::ledge).shape = Chain{{{0, 0}, {2, 0}, {4, 0}}};
  collider(b, Yard::ledge) = collider(a, Yard::ledge);
  std::get<Chain>(collider(b, Yard::ledge).shape).facing = Facing::left;
  expect_different(a, b, "solid on both sides here and solid only towards (0.00, 1.00) there");
}

TEST(Structure, ComparesFrictionAsEachEngineMixesIt) {
  Scene a = plain_yard();
  for (Body& body : a.bodies)
    body.colliders[0].surface =
        body.type == BodyType::fixed ? Surface{0.8, 0.8} : Surface{0.2, 0.2};
  // The geometric mean of 0.2 and 0.8 is 0.4, and the minimum is 0.2.
  expect_different(a, in_other_engine(a),
                   "friction between body \"crate\" and body \"floor\" is 0.4 here and 0.2 there");
  expect_equivalent(a, in_other_engine(plain_yard()));
}

TEST(Structure, CountsTheDoublingOfFrictionOnAFaceButNotOnABall) {
  Scene doubled = in_other_engine(plain_yard());
  doubled.rules.quirks.friction_per_point = true;
  const std::string story = story_of(verify(plain_yard(), doubled));
  EXPECT_THAT(story,
              ::testing::HasSubstr("\"crate\" and body \"floor\" is 0.4 here and 0.8 there"));
  EXPECT_THAT(story, ::testing::Not(::testing::HasSubstr("ball")));
}

// In Fx2D 85fa718 such a box slides down a slope that holds it in Box2D, if its friction is halved.
TEST(Structure, DoesNotDoubleFrictionOnTheCornerOfABoxThatCannotTurn) {
  Scene a = empty_scene(Method::impulse);
  add_floor(a, wood);
  a.bodies[add_dynamic(a, box(1, 1), {{0, 0.67}, 0.4}, wood)].fixed_rotation = true;
  Scene b = in_other_engine(a);
  b.rules.quirks.friction_per_point = true;
  expect_equivalent(a, b);
  collider(b, 1).surface = {0.2, 0.2};
  expect_different(a, b, "is 0.4 here and 0.2 there");
}

TEST(Structure, TwoLinesHaveNoContactToCompare) {
  Scene a = empty_scene(Method::impulse);
  add_fixed(a, Edge{{-5, 0}, {5, 0}}, {}, wood);
  a.bodies[add_dynamic(a, Edge{{-1, 0}, {1, 0}}, {{0, 2}})].mass = {1, {}, 1};
  Scene b = in_other_engine(a);
  collider(b, 1).surface = wood;
  expect_equivalent(a, b);
}

TEST(Structure, AShapeThatOnlyMeetsStandInsForWallsIsNoDifference) {
  Scene b = empty_scene(Method::impulse);
  b.gravity = {};
  add_dynamic(b, Circle{{}, 0.5}, {{20, 20}}, {.sensor = true});
  Scene a = in_other_engine(b);
  a.walls = Vec2{40, 40};
  b.bodies[0].colliders.push_back({.shape = Circle{{}, 0.02}, .filter = {4, 2}});
  expect_equivalent(a, b);
  b.bodies[0].colliders.back().filter.mask = 3;
  expect_different(a, b, "covers");
}

TEST(Structure, FindsTheWrongMaterialOnTerrainThatNothingReaches) {
  Scene icy = plain_yard();
  icy.bodies.back().colliders[0].surface = {};
  expect_different(plain_yard(), icy, "friction of body \"ledge\" is 0.4 here and 0 there");
  expect_different(plain_yard(), in_other_engine(icy),
                   "and body \"ledge\" is 0.4 here and 0 there");
}

TEST(Structure, ALevelWithNothingMovingIsJudgedForWhatGameCodeAdds) {
  Scene a = empty_scene(Method::impulse);
  add_floor(a, wood);
  Scene filtered = a;
  collider(filtered, 0).filter.mask = 2;
  expect_different(filtered, in_other_engine(a),
                   "a body with the default filter hits body 0 there");
}

TEST(Structure, ComparesWhoCollidesAndNotTheBits) {
  Scene a = plain_yard();
  collider(a, Yard::crate).filter.group = collider(a, Yard::ball).filter.group = -3;
  expect_different(a, plain_yard(), "hits body \"ball\" there, but a filter keeps them apart here");

  Scene by_bits = plain_yard();
  collider(by_bits, Yard::crate).filter = {2, 0xFFFF};
  collider(by_bits, Yard::ball).filter = {4, 1};
  expect_equivalent(a, by_bits);

  Scene by_joint = in_other_engine(plain_yard());
  add_joint(by_joint, Friction{}, Yard::crate, Yard::ball, {}, {});
  expect_equivalent(a, by_joint);
}

TEST(Structure, AllowsOneMassFactorOnlyBetweenEngines) {
  Scene heavier = plain_yard();
  multiply_masses(heavier, 10);
  expect_different(plain_yard(), heavier,
                   "the mass of body \"crate\" is 1 kg here and 10 kg there");

  const Verification verification = verify(plain_yard(), in_other_engine(heavier));
  EXPECT_EQ(verification.verdict, Verdict::equivalent) << story_of(verification);
  EXPECT_NEAR(verification.mass_scale, 10, 1e-9);
}

TEST(Structure, GravityScalesMayMakeUpForAnotherGravity) {
  Scene b = Yard::scene();
  b.gravity = 2 * b.gravity;
  for (Body& body : b.bodies) body.gravity_scale = 0.5;
  expect_equivalent(Yard::scene(), b);
  b.bodies[Yard::crate].gravity_scale = 1;
  expect_different(Yard::scene(), b, "gravity");
}

TEST(Structure, ComparesBareLayerMatrices) {
  const Scene a{.layers = LayerMatrix{{"enemy", {"player"}}, {"player", {"enemy"}}}};
  const Scene b{.layers = LayerMatrix{{"enemy", {}}, {"player", {"enemy"}}}};
  expect_equivalent(a, a);
  expect_different(a, b, "layer \"enemy\" hits layer \"player\" here");
}

}  // namespace
}  // namespace fx2dio::testing
