#include <gtest/gtest.h>

#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

Polygon regular_polygon(int corners, double radius) {
  Polygon polygon;
  for (int corner = 0; corner < corners; ++corner)
    polygon.vertices.push_back(rotated({0, radius}, 2 * pi * (corner + 0.5) / corners));
  return polygon;
}

Chain level_chain(int segments, Facing facing = Facing::both) {
  Chain chain{.facing = facing};
  for (int point = 0; point <= segments; ++point)
    chain.points.push_back({point - 0.5 * segments, 0});
  return chain;
}

class Collision : public ::testing::TestWithParam<Method> {
 protected:
  double height_after(int steps, int body = 1) const {
    World world(scene);
    run_for(world, steps);
    return world.state(body).pose.position.y;
  }
  /// Of the second body, which starts a metre above where it would rest.
  bool falls_through() const { return height_after(90) < -2; }
  void drop_ball_on_floor() {
    add_floor(scene);
    add_dynamic(scene, Circle{{}, 0.5}, {{0, 1.5}});
  }
  Collider& collider(int body) { return scene.bodies[body].colliders[0]; }

  Scene scene = empty_scene(GetParam());
};

TEST_P(Collision, EveryShapeRestsOnEveryShape) {
  // Each ground's top is at 0, and each load's underside half a metre below its origin.
  const std::vector<std::pair<Shape, double>> grounds{
      {Circle{{}, 30}, -30},
      {Capsule{{-5, 0}, {5, 0}, 1}, -1},
      {box(10, 2), -1},
      {Polygon{box(10, 1).vertices, 0.5}, -1},
      {regular_polygon(200, 30), -30 * std::cos(pi / 200)},
      {Edge{{-5, 0}, {5, 0}}, 0},
      {Edge{{5, 0}, {-5, 0}}, 0},
      {level_chain(9), 0},
      {level_chain(9, Facing::left), 0}};
  const std::vector<Shape> loads{Circle{{}, 0.5},
                                 Capsule{{-0.3, 0}, {0.3, 0}, 0.5},
                                 box(0.8, 1),
                                 Polygon{box(0.6, 0.6).vertices, 0.2},
                                 regular_polygon(32, 0.5),
                                 regular_polygon(80, 0.5)};
  for (const auto& [ground, level] : grounds) {
    for (const Shape& load : loads) {
      scene.bodies.clear();
      add_fixed(scene, ground, {{0, level}}, {1, 1});
      add_dynamic(scene, load, {{0, 0.8}}, {1, 1});
      EXPECT_NEAR(height_after(60), 0.5 + scene.rules.skin, scene.rules.skin + 0.006)
          << "load " << &load - loads.data() << " on a ground of kind " << ground.index();
    }
  }
}

TEST_P(Collision, RoundedCornersMeetOnTheirRounding) {
  scene.gravity = {};
  // The boxes around them overlap by far, but the corners' arcs are 7 cm apart.
  add_fixed(scene, Polygon{box(1, 1).vertices, 0.5});
  add_dynamic(scene, Capsule{{0, 0}, {2, 0}, 0.5}, {{1.26, 1.26}});
  EXPECT_NEAR(height_after(10), 1.26, 1e-6);
  scene.bodies[1].pose.position = {1.1, 1.1};
  EXPECT_GT(height_after(10), 1.15);
}

TEST_P(Collision, AOneSidedChainHoldsOnlyFromItsFront) {
  add_fixed(scene, level_chain(5, Facing::right));
  add_dynamic(scene, Circle{{}, 0.5}, {{0, 1.5}});
  for (const Shape& shape : {Shape(Circle{{}, 0.5}), Shape(box(1, 1))}) {
    collider(1).shape = shape;
    std::get<Chain>(collider(0).shape).facing = Facing::right;
    scene.bodies[1].velocity = {};
    scene.bodies[1].pose.position = {0, -1.5};
    scene.gravity = {0, earth_gravity};
    EXPECT_NEAR(height_after(60), -0.5, 0.03);
    scene.bodies[1].pose.position = {0, 1.5};
    scene.gravity = {0, -earth_gravity};
    EXPECT_TRUE(falls_through());
  }
}

TEST_P(Collision, ShapesSlideOverTheJoinsOfAChain) {
  for (const Shape& shape : {Shape(box(0.9, 1)), Shape(Circle{{}, 0.5})}) {
    scene.bodies.clear();
    add_fixed(scene, level_chain(30));
    add_dynamic(scene, shape, {{-10, 0.5}});
    scene.bodies[1].velocity = {5, 0};
    World world(scene);
    run_for(world, 180);
    EXPECT_NEAR(world.state(1).velocity.x, 5, 0.02);
    EXPECT_NEAR(world.state(1).pose.angle, 0, 0.01);
  }
}

TEST_P(Collision, ABodyOfManyCollidersRestsOnThemAll) {
  add_floor(scene, {}, 200);
  Body& rake = scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{0, 0.7}})];
  for (int tooth = -50; tooth <= 50; ++tooth)
    rake.colliders.emplace_back().shape = Circle{{1.0 * tooth, 0}, 0.5};
  rake.mass = {100, {}, 1e5};
  EXPECT_NEAR(height_after(90), 0.5, 0.02);
}

TEST_P(Collision, FiltersAndGroups) {
  drop_ball_on_floor();
  EXPECT_FALSE(falls_through());
  collider(0).filter = {.category = 2};
  collider(1).filter = {.mask = 1};
  EXPECT_TRUE(falls_through());
  collider(0).filter.group = collider(1).filter.group = 3;
  EXPECT_FALSE(falls_through());
  collider(0).filter = collider(1).filter = {.group = -3};
  EXPECT_TRUE(falls_through());
}

TEST_P(Collision, JointedPairsCollideOnlyWhenAskedAndAllowed) {
  drop_ball_on_floor();
  Joint& joint = scene.joints[add_joint(scene, Rope{.max_length = 100}, 0, 1, {}, {})];
  scene.rules.quirks.jointed_pairs_never_collide = false;
  EXPECT_TRUE(falls_through());
  joint.collide_connected = true;
  EXPECT_FALSE(falls_through());
  scene.rules.quirks.jointed_pairs_never_collide = true;
  EXPECT_TRUE(falls_through());
}

TEST_P(Collision, AnInactiveBodyNeitherMovesNorCollides) {
  drop_ball_on_floor();
  scene.bodies[0].active = false;
  EXPECT_TRUE(falls_through());
  scene.bodies[1].active = false;
  EXPECT_EQ(height_after(60), 1.5);
}

TEST_P(Collision, AKinematicLiftCarriesItsLoad) {
  drop_ball_on_floor();
  scene.bodies[0].type = BodyType::kinematic;
  scene.bodies[0].velocity = {0, 1};
  EXPECT_NEAR(height_after(120), 2.5, 0.02);
  EXPECT_NEAR(height_after(120, 0), 1, 1e-3);
}

TEST_P(Collision, WallsStopTheOrigin) {
  scene.walls = Vec2{10, 10};
  add_dynamic(scene, box(1, 1), {{8, 2}});
  scene.bodies[0].velocity = {3, 0};
  World world(scene);
  run_for(world, 120);
  EXPECT_LT(distance(world.state(0).pose.position, {10, 0}), 0.12);
}

TEST_P(Collision, ASensorReportsAPassageAndPushesNothing) {
  drop_ball_on_floor();
  collider(0).surface.sensor = true;
  World world(scene);
  std::vector<double> heights;
  for (int step = 0; step < 90; ++step) {
    world.step();
    for (const auto touches : {world.began_touching(), world.ceased_touching()}) {
      for (const Touch& touch : touches) {
        EXPECT_TRUE(touch.sensor);
        EXPECT_EQ(touch.a, (ColliderId{0, 0}));
        EXPECT_EQ(touch.b, (ColliderId{1, 0}));
        heights.push_back(world.state(1).pose.position.y);
      }
    }
  }
  EXPECT_NEAR(world.state(1).velocity.y, -1.5 * earth_gravity, 0.01);
  ASSERT_GE(heights.size(), 2U);
  EXPECT_NEAR(heights.front(), 0.5, 0.2);
  EXPECT_NEAR(heights.back(), -2.5, 0.4);
}

TEST_P(Collision, ABallThatRollsAlongAChainAndOffItTouchesItOnce) {
  add_fixed(scene, level_chain(10));
  add_dynamic(scene, Circle{{}, 0.5}, {{-4, 0.499}});
  scene.bodies[1].velocity = {6, 0};
  World world(scene);
  std::size_t began = 0;
  std::size_t ceased = 0;
  for (int step = 0; step < 120; ++step) {
    world.step();
    began += world.began_touching().size();
    ceased += world.ceased_touching().size();
  }
  EXPECT_EQ(began, 1U);
  EXPECT_EQ(ceased, 1U);
}

TEST_P(Collision, ARestingBodySleepsUntilItIsStruck) {
  add_floor(scene, {0.1, 0.1});
  const int crate = add_dynamic(scene, box(1, 1), {{0, 0.5}}, {0.1, 0.1});
  const int ball = add_dynamic(scene, Circle{{}, 0.5}, {{-3, 0.5}});
  World world(scene);
  run_for(world, 90);
  EXPECT_FALSE(world.state(crate).awake);
  world.apply_impulse(ball, {5, 0});
  run_for(world, 40);
  EXPECT_TRUE(world.state(crate).awake);
  EXPECT_GT(world.state(crate).pose.position.x, 0.3);
}

TEST_P(Collision, ABodyThatStartsAsleepHangsInTheAir) {
  add_floor(scene);
  scene.bodies[add_dynamic(scene, box(1, 1), {{0, 5}})].awake = false;
  EXPECT_EQ(height_after(60), 5);
}

INSTANTIATE_TEST_SUITE_P(Solver, Collision, ::testing::Values(Method::impulse, Method::xpbd));

// Seen in Box2D 2.3.1, which wakes both bodies when their boxes, grown by 0.1 m, first meet.
TEST(Impulse, ASleeperNearAnotherBodyStartsAwake) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  scene.bodies[add_dynamic(scene, box(1, 1), {{0, 0.65}})].awake = false;
  World world(scene);
  run_for(world, 30);
  EXPECT_NEAR(world.state(1).pose.position.y, 0.515, 0.006);
}

TEST(Impulse, SlowImpactsDoNotBounce) {
  Scene scene = empty_scene(Method::impulse);
  scene.gravity = {};
  add_floor(scene);
  Body& ball = scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{0, 0.7}}, {.restitution = 1})];
  for (const double speed : {0.9, 1.1}) {
    ball.velocity = {0, -speed};
    World world(scene);
    run_for(world, 25);
    EXPECT_NEAR(world.state(1).velocity.y, speed > 1 ? speed : 0, 1e-4);
  }
}

double distance_shot(const Scene& scene) {
  World world(scene);
  run_for(world, 10);
  return world.state(1).pose.position.x;
}

TEST(Continuous, FastBodiesStopAtThinWalls) {
  for (const Shape& wall : {Shape(Edge{{0, -5}, {0, 5}}), Shape(box(0.05, 10))}) {
    for (const Shape& shot :
         {Shape(Circle{{}, 0.05}), Shape(box(0.1, 0.1)), Shape(Capsule{{}, {0.1, 0}, 0.05})}) {
      Scene scene = empty_scene(Method::impulse);
      add_fixed(scene, wall, {{5.7, 0}});
      Body& body = scene.bodies[add_dynamic(scene, shot)];
      body.velocity = {100, 0};
      body.angular_velocity = 20;
      EXPECT_LT(distance_shot(scene), 5.7);
      scene.rules.continuous = false;
      EXPECT_GT(distance_shot(scene), 10);
    }
  }
}

TEST(Continuous, ATumblingBoxLandsOnAVeryLongFloorThatComesAfterIt) {
  Scene scene = empty_scene(Method::impulse);
  Body& crate = scene.bodies[add_dynamic(scene, box(1, 1), {{100, 1.2}, 0.3})];
  crate.velocity = {0, -60};
  crate.angular_velocity = 20;
  add_floor(scene, {}, 40'000);
  World world(scene);
  world.step();
  // It lands on a corner, which is between half a side and half a diagonal below its centre.
  EXPECT_NEAR(world.state(0).pose.position.y, 0.6, 0.15);
}

TEST(Continuous, ABounceWithinOneStepIsATouch) {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, level_chain(5));
  scene.bodies[add_dynamic(scene, Circle{{}, 0.1}, {{0, 0.3}}, {.restitution = 1})].velocity = {
      0, -60};
  World world(scene);
  world.step();
  EXPECT_GT(world.state(1).pose.position.y, 0.5);
  EXPECT_EQ(world.began_touching().size(), 1U);
  world.step();
  EXPECT_EQ(world.ceased_touching().size(), 1U);
}

TEST(Continuous, OnlyBulletsStopAtDynamicBodies) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies[add_dynamic(scene, box(0.05, 10), {{5.7, 0}})].mass = {1000, {}, 1000};
  Body& shot = scene.bodies[add_dynamic(scene, Circle{{}, 0.05})];
  shot.velocity = {100, 0};
  EXPECT_GT(distance_shot(scene), 10);
  shot.bullet = true;
  EXPECT_LT(distance_shot(scene), 5.7);
}

}  // namespace
}  // namespace fx2dio::testing
