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

TEST(Structure, NoticesAStaticBodyThatHasAVelocity) {
  Scene conveyor = Yard::scene();
  conveyor.bodies[Yard::ledge].velocity = {2, 0};
  expect_different(conveyor, Yard::scene(), "speed of the static bodies");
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

TEST(Structure, ItMattersWhichFixedBodyAJointHolds) {
  Scene a = empty_scene(Method::impulse);
  const int floor = add_floor(a);
  const int post = add_fixed(a, Circle{{9, 9}, 0.1}, a.bodies[floor].pose);
  const int door = add_dynamic(a, box(2, 0.2), {{1, 1}});
  Scene b = a;
  add_joint(a, Revolute{}, post, door, {0, 1}, {0, 1});
  add_joint(b, Revolute{}, floor, door, {0, 1}, {0, 1});
  expect_different(a, b, "here, but a joint keeps them apart there");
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

TEST(Structure, ComparesJointsWhicheverBodyComesFirst) {
  Scene a = Yard::scene();
  a.joints[0].kind = Revolute{.limit = {true, -0.25, 1}, .motor = {true, 2, 50}};
  Scene b = a;
  std::swap(b.joints[0].body_a, b.joints[0].body_b);
  std::swap(b.joints[0].anchor_a, b.joints[0].anchor_b);
  expect_different(a, b, "the motor's speed of revolute joint \"elbow\" is 2 here and -2 there");
  b.joints[0].kind = Revolute{.limit = {true, -1, 0.25}, .motor = {true, -2, 50}};
  expect_equivalent(a, b);
}

TEST(Structure, NamesALostJointAndALostLimit) {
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

TEST(Structure, GravityScalesMayMakeUpForAnotherGravity) {
  Scene b = Yard::scene();
  b.gravity = 2 * b.gravity;
  for (Body& body : b.bodies) body.gravity_scale = 0.5;
  expect_equivalent(Yard::scene(), b);
  b.bodies[Yard::crate].gravity_scale = 1;
  expect_different(Yard::scene(), b, "gravity");
}

TEST(Structure, IgnoresTheLimitOfAHingeThatNothingCanTurn) {
  Scene a = Yard::scene();
  a.bodies[Yard::arm].fixed_rotation = true;
  Scene b = a;
  b.joints[0].kind = Revolute{};
  expect_equivalent(a, b);
}

TEST(Structure, ComparesBareLayerMatrices) {
  const Scene a{.layers = LayerMatrix{{"enemy", {"player"}}, {"player", {"enemy"}}}};
  const Scene b{.layers = LayerMatrix{{"enemy", {}}, {"player", {"enemy"}}}};
  expect_equivalent(a, a);
  expect_different(a, b, "layer \"enemy\" hits layer \"player\" here");
}

}  // namespace
}  // namespace fx2dio::testing
