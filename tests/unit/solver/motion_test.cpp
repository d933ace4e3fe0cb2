// Closed forms, which both methods must meet.
#include <gtest/gtest.h>

#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

constexpr double g = earth_gravity;
constexpr double step_time = 1.0 / 60;

class Motion : public ::testing::TestWithParam<Method> {
 protected:
  /// Gravity leans instead of the floor, towards +x.
  void tilt(double angle) { scene.gravity = g * Vec2{std::sin(angle), -std::cos(angle)}; }
  /// Where a shape of this half height rests on the floor.
  Pose resting(double half_height, int skins) const {
    return {{0, half_height + skins * scene.rules.skin - 1e-4}};
  }
  BodyState after(int steps, int body) const {
    World world(scene);
    run_for(world, steps);
    return world.state(body);
  }

  /// From the first time that `signal` rises through zero to the second, in s.
  template <class Signal>
  double period_of(Signal signal) const {
    World world(scene);
    std::vector<double> rises;
    for (double last = signal(world); rises.size() < 2 && world.steps_taken() < 1000;) {
      world.step();
      const double now = signal(world);
      if (last < 0 && now >= 0) rises.push_back(world.steps_taken() - now / (now - last));
      last = now;
    }
    return rises.size() == 2 ? (rises[1] - rises[0]) * step_time : 0;
  }

  Scene scene = empty_scene(GetParam());
};

TEST_P(Motion, FreeFall) {
  const int ball = add_dynamic(scene, Circle{{}, 0.5});
  // Semi-implicit steps are half a step ahead of the parabola.
  const double lead = step_time / scene.rules.substeps;
  const BodyState state = after(60, ball);
  EXPECT_NEAR(state.pose.position.y, -g / 2 * (1 + lead), 1e-3);
  EXPECT_NEAR(state.velocity.y, -g, 1e-3);
}

TEST_P(Motion, DampingLeavesOneOverEAfterItsTimeConstant) {
  scene.gravity = {};
  Body& body = scene.bodies[add_dynamic(scene, Circle{{}, 0.5})];
  body.velocity = {2, 0};
  body.angular_velocity = 3;
  body.linear_damping = 1;
  body.angular_damping = 2;
  EXPECT_NEAR(after(60, 0).velocity.x, 2 / std::numbers::e, 0.01);
  EXPECT_NEAR(after(30, 0).angular_velocity, 3 / std::numbers::e, 0.02);
}

TEST_P(Motion, AnOffCentreBodySpinsAboutItsCentreOfMass) {
  scene.gravity = {};
  Body& body = scene.bodies[add_dynamic(scene, Circle{{1, 0}, 0.5})];
  body.angular_velocity = 3 * pi;
  body.velocity = {0, -3 * pi};
  const BodyState state = after(60, 0);
  EXPECT_NEAR(state.pose.angle, 3 * pi, 1e-3);
  EXPECT_LT(distance(state.pose.position, {2, 0}), 1e-3);
  EXPECT_LT(distance(state.velocity, {0, 3 * pi}), 1e-2);
}

TEST_P(Motion, PendulumPeriod) {
  constexpr double arm = 2;
  constexpr double radius = 0.4;
  const int pivot = add_fixed(scene, Circle{{}, 0.1});
  const int bob = add_dynamic(scene, Circle{{}, radius}, {rotated({0, -arm}, 0.1)});
  add_joint(scene, Revolute{}, pivot, bob, {}, {});
  const double expected = 2 * pi * std::sqrt((arm * arm + radius * radius / 2) / (g * arm));
  EXPECT_NEAR(period_of([&](const World& world) { return world.state(bob).pose.position.x; }),
              expected, 0.003 * expected);
}

TEST_P(Motion, SpringFrequency) {
  scene.gravity = {};
  const int wall = add_fixed(scene, Circle{{}, 0.1});
  const int weight = add_dynamic(scene, Circle{{}, 0.3}, {{2.5, 0}});
  add_joint(scene, Distance{.length = 2, .spring = {.frequency = 0.5}}, wall, weight, {}, {2.5, 0});
  EXPECT_NEAR(
      period_of([&](const World& world) { return world.state(weight).pose.position.x - 2; }), 2,
      0.01);
}

TEST_P(Motion, BounceHeight) {
  constexpr double drop = 5;
  constexpr double restitution = 0.7;
  add_floor(scene);
  const int ball =
      add_dynamic(scene, Circle{{}, 0.5}, {{0, drop + 0.5}}, {.restitution = restitution});
  World world(scene);
  run_for(world, 65);
  double peak = 0;
  for (int step = 0; step < 70; ++step, world.step())
    peak = std::max(peak, world.state(ball).pose.position.y - 0.5);
  EXPECT_NEAR(peak, square(restitution) * drop, 0.03 * drop);
}

TEST_P(Motion, ABoxHoldsOnASlopeBelowItsFrictionAndSlidesAbove) {
  constexpr Surface surface{0.5, 0.5};
  add_floor(scene, surface);
  const int crate = add_dynamic(scene, box(2, 0.5), resting(0.25, 2), surface);
  tilt(std::atan(0.4));
  EXPECT_NEAR(after(60, crate).pose.position.x, 0, 0.01);
  tilt(0.7);
  EXPECT_NEAR(after(60, crate).velocity.x, g * (std::sin(0.7) - 0.5 * std::cos(0.7)), 0.03);
}

TEST_P(Motion, ADiscRollsWithTwoThirdsOfTheAcceleration) {
  add_floor(scene, {1, 1});
  const int disc = add_dynamic(scene, Circle{{}, 0.5}, resting(0.5, 1), {1, 1});
  tilt(0.3);
  const BodyState state = after(60, disc);
  EXPECT_NEAR(state.velocity.x, g * std::sin(0.3) * 2 / 3, 0.02);
  EXPECT_NEAR(state.angular_velocity, -state.velocity.x / 0.5, 0.05);
}

TEST_P(Motion, AGlancingBlowKeepsMomentum) {
  scene.gravity = {};
  add_dynamic(scene, box(1, 1), {{-2, 0.3}, 0.4}, {0.3, 0.3, 0.5});
  add_dynamic(scene, box(1, 2), {}, {0.3, 0.3, 0.5});
  scene.bodies[0].velocity = {4, 0};
  const BodyState light = after(60, 0);
  const BodyState heavy = after(60, 1);
  EXPECT_GT(heavy.velocity.x, 1);
  EXPECT_LT(distance(light.velocity + 2 * heavy.velocity, {4, 0}), 2e-3);
}

TEST_P(Motion, PulleyRatio) {
  constexpr double ratio = 2;
  const int left = add_dynamic(scene, box(1, 1), {{-2, 0}});
  const int right = add_dynamic(scene, box(1, 1), {{2, 0}});
  add_joint(scene, Pulley{{-2, 10}, {2, 10}, 10, 10, ratio}, left, right, {-2, 0}, {2, 0});
  const double rise = g * (ratio - 1) / (ratio * ratio + 1);
  EXPECT_NEAR(after(60, right).velocity.y, rise, 0.01);
  EXPECT_NEAR(after(60, left).velocity.y, -ratio * rise, 0.02);
}

TEST_P(Motion, GearRatio) {
  const int frame = add_fixed(scene, Circle{{}, 0.1}, {{0, 9}});
  const int small = add_dynamic(scene, Circle{{}, 0.5});
  const int large = add_dynamic(scene, Circle{{}, 1}, {{3, 0}});
  const int rack = add_dynamic(scene, box(1, 1), {{6, 0}});
  const int first = add_joint(scene, Revolute{.motor = {true, 6, 1000}}, frame, small, {}, {});
  const int second = add_joint(scene, Revolute{}, frame, large, {3, 0}, {3, 0});
  const int third = add_joint(scene, Prismatic{}, frame, rack, {6, 0}, {6, 0});
  add_joint(scene, Gear{first, second, 2}, small, large, {}, {});
  add_joint(scene, Gear{second, third, 3}, large, rack, {}, {});
  const double turned = after(120, small).pose.angle;
  EXPECT_NEAR(turned, 12, 0.5);
  EXPECT_NEAR(after(120, large).pose.angle, -turned / 2, 0.01);
  EXPECT_NEAR(after(120, rack).pose.position.x, 6 + turned / 6, 0.01);
}

TEST_P(Motion, ForcesActForOneStep) {
  scene.gravity = {};
  add_dynamic(scene, box(2, 1));
  const double inertia = scene.bodies[0].mass.inertia;
  World world(scene);
  world.apply_force(0, {120, 0});
  world.apply_torque(0, 60 * inertia);
  world.apply_impulse(0, {0, 6}, inertia);
  run_for(world, 10);
  EXPECT_LT(distance(world.state(0).velocity, {1, 3}), 1e-3);
  EXPECT_NEAR(world.state(0).angular_velocity, 2, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(Solver, Motion, ::testing::Values(Method::impulse, Method::xpbd));

TEST(Pyramid, TwentyRowsStandForAMinute) {
  Scene scene = pyramid_scene(Method::impulse, 20);
  scene.rules.allow_sleep = false;
  World world(scene);
  run_for(world, 3600);
  for (int body = 1; body < std::ssize(scene.bodies); ++body) {
    const Vec2 start = scene.bodies[body].pose.position;
    const Pose end = world.state(body).pose;
    // Each row is lifted by two skins, less the 5 mm by which resting contacts overlap.
    const double lift = (2 * scene.rules.skin - 0.005) * std::ceil(start.y);
    ASSERT_NEAR(end.position.x, start.x, 0.06) << body;
    ASSERT_NEAR(end.position.y, start.y + lift, 0.02) << body;
    ASSERT_NEAR(end.angle, 0, 0.01) << body;
  }
}

}  // namespace
}  // namespace fx2dio::testing
