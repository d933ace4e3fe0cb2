#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "support/converted.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio {
namespace {

using namespace testing;

/// The rule of thumb halves a block's friction for its face, but this one slides on a corner.
Scene block_on_its_corner() {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, box(60, 1), {{}, -0.3}, {0.25, 0.25});
  scene.bodies[add_dynamic(scene, box(1, 1), {{0, 1.2}}, {0.25, 0.25})].fixed_rotation = true;
  return scene;
}

TEST(Search, MendsWhatTheRuleOfThumbGetsWrongAndSaysWhatItChose) {
  EXPECT_FALSE(Converted(block_on_its_corner(), {.effort = 0}).follows());
  const Converted searched(block_on_its_corner(), {});
  EXPECT_TRUE(searched.follows(5));
  ASSERT_EQ(searched.conversion().report.decisions.size(), 1);
  EXPECT_EQ(searched.conversion().report.decisions[0].topic, "friction");
  EXPECT_EQ(searched.conversion().report.decisions[0].chosen, "whole");
}

TEST(Search, ABodyOfPiecesBouncesOnItsMainOne) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  const Surface rubber{.restitution = 0.5};
  Body& stamp = scene.bodies[add_dynamic(scene, box(2, 0.4), {{0, 3}}, rubber)];
  stamp.colliders.push_back(stamp.colliders[0]);
  stamp.colliders[1].shape = polygon_of({{{0, 0.7}}, {0.3, 1}});
  stamp.mass = mass_of_colliders(stamp);
  EXPECT_FALSE(Converted(scene, {.effort = 0}).follows());
  EXPECT_TRUE(Converted(scene, {}).follows());
}

TEST(Search, GivesTheSameBytesEachTime) {
  EXPECT_EQ(Converted(block_on_its_corner(), {}).text(),
            Converted(block_on_its_corner(), {}).text());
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
