#include <algorithm>

#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "support/converted.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio {
namespace {

using namespace testing;

/// The rule of thumb shares its mass between two pieces, and the one that lands then cannot throw
/// both back up.
Scene rubber_stamp() {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  Body& stamp = scene.bodies[add_dynamic(scene, box(2, 0.4), {{0, 3}}, {.restitution = 0.5})];
  stamp.colliders.push_back(stamp.colliders[0]);
  stamp.colliders[1].shape = polygon_of({{{0, 0.7}}, {0.3, 1}});
  stamp.mass = mass_of_colliders(stamp);
  return scene;
}

TEST(Search, MendsWhatTheRuleOfThumbGetsWrongAndSaysWhatItChose) {
  EXPECT_FALSE(Converted(rubber_stamp(), {.effort = 0}).follows());
  const Converted searched(rubber_stamp(), {});
  EXPECT_TRUE(searched.follows(5));
  const std::vector<Decision>& decisions = searched.conversion().report.decisions;
  const auto decision = std::ranges::find(decisions, "mass", &Decision::topic);
  ASSERT_NE(decision, decisions.end());
  EXPECT_EQ(decision->object, "body 1");
  EXPECT_EQ(decision->chosen, "gathered");
}

TEST(Search, AnArmThatWobblesAsItTakesUpACrateStillHoldsIt) {
  Scene scene = empty_scene(Method::impulse);
  const int floor = add_floor(scene, {0.6, 0.6});
  const int arm = add_dynamic(scene, box(4, 0.2), {{2, 5}}, {0.8, 0.8});
  Body& crate = scene.bodies[add_dynamic(scene, box(1, 1), {{3.5, 5.615}}, {0.8, 0.8})];
  crate.colliders[0].density = 20;
  crate.mass = mass_of_colliders(crate);
  add_joint(scene, Revolute{.motor = {true, 0, 10'000}}, floor, arm, {0, 5}, {0, 5});
  const Converted level(scene, {});
  World world(level.scene());
  run_for(world, 120);
  EXPECT_NEAR(world.state(level.entity_of(arm)).pose.angle, -0.026, 0.1);  // as in Box2D 2.3.1
}

TEST(Search, GivesTheSameBytesEachTime) {
  EXPECT_EQ(Converted(rubber_stamp(), {}).text(), Converted(rubber_stamp(), {}).text());
}

TEST(Search, LeavesALevelThatAlreadyFollowsAlone) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene, {0.5, 0.5});
  add_dynamic(scene, box(1, 1), {{0, 2}}, {0.5, 0.5});
  EXPECT_EQ(Converted(scene, {}).text(), Converted(scene, {.effort = 0}).text());
}

TEST(Search, ABlockThatLandsOnACornerStillSlidesOnItsFaceAsBefore) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene, {0.4, 0.4});
  const int block = add_dynamic(scene, box(1, 1), {{0, 1}, 0.3}, {0.4, 0.4});
  const Converted level(scene, {});
  const Surface& surface = level.scene().bodies[level.entity_of(block)].colliders[0].surface;
  EXPECT_EQ(level.reports("friction-unmatched"), surface.static_friction > 0.21);
  EXPECT_NEAR(surface.dynamic_friction, 0.2, 1e-6);
}

}  // namespace
}  // namespace fx2dio
