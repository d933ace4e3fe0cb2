#include <gtest/gtest.h>

#include <random>
#include <set>

#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

class Maker {
 public:
  explicit Maker(unsigned seed) : random_(seed) {}

  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  double within(double size) { return size * (below(2001) / 1000.0 - 1); }
  Vec2 point(double size) { return {within(size), within(size)}; }
  /// Mostly ordinary, and at times nothing or absurd.
  double wild() {
    constexpr std::array choices{0.0, 1e-30, 1e-6, 0.3, 0.5, 1.0, 1.0, 2.0, 5.0, 1e6, 1e30};
    return choices[below(choices.size())];
  }

  Shape solid(double size) {
    const Vec2 center = point(size);
    if (below(3) == 0) return Circle{center, size};
    if (below(2) == 0) return Capsule{center, point(size), size / 2};
    Polygon polygon{.radius = below(2) * size / 2};
    const int corners = below(4) == 0 ? 40 : 3 + below(6);
    for (int corner = 0; corner < corners; ++corner)
      polygon.vertices.push_back(center + rotated({size, 0}, 2 * pi * corner / corners));
    return polygon;
  }
  Shape line(double size) {
    return Chain{{point(size), point(size), point(size)}, static_cast<Facing>(below(3))};
  }

  JointKind joint_kind(std::size_t joints) {
    const Limit limit{true, -wild(), wild()};
    const Motor motor{true, wild(), wild()};
    const Spring spring{wild(), wild()};
    const std::vector<JointKind> kinds{Revolute{wild(), limit, motor},
                                       Prismatic{{wild(), wild()}, wild(), limit, motor},
                                       Distance{wild(), spring},
                                       Wheel{{wild(), wild()}, spring, motor},
                                       Weld{wild(), spring},
                                       Rope{wild()},
                                       Friction{wild(), wild()},
                                       MotorJoint{point(1), wild(), wild(), wild(), wild()},
                                       Pulley{point(5), point(5), wild(), wild(), wild()},
                                       Gear{below(joints), below(joints), wild()},
                                       Mouse{point(5), wild(), spring}};
    return kinds[below(kinds.size())];
  }

 private:
  std::mt19937 random_;
};

/// Sensors that drift and spin through one another.
Scene swarm(Method method, Maker maker) {
  Scene scene = empty_scene(method);
  scene.gravity = {};
  scene.rules.skin = 0;
  scene.rules.substeps = 1;
  scene.rules.quirks = {};
  for (int count = 0; count < 25; ++count) {
    Shape shape = maker.solid(0.7 + maker.within(0.5));
    // Fx2D takes the corners of two rounded polygons for sharp.
    if (auto* polygon = std::get_if<Polygon>(&shape); polygon != nullptr && method == Method::xpbd)
      polygon->radius = 0;
    const Pose pose{maker.point(4), maker.within(pi)};
    Body& body = scene.bodies[add_dynamic(scene, shape, pose, {.sensor = true})];
    body.velocity = maker.point(4) - pose.position;
    body.angular_velocity = maker.within(5);
    if (count % 5 == 0) body.type = BodyType::fixed;
  }
  return scene;
}

std::vector<Shape> shapes_in(const World& world, const Scene& scene) {
  std::vector<Shape> shapes;
  shapes.reserve(scene.bodies.size());
  for (int body = 0; body < std::ssize(scene.bodies); ++body)
    shapes.push_back(transformed(scene.bodies[body].colliders[0].shape, world.state(body).pose));
  return shapes;
}

void expect_touches(const std::set<std::pair<int, int>>& touching, const std::vector<Shape>& shapes,
                    const Scene& scene) {
  for (int a = 0; a < std::ssize(shapes); ++a) {
    for (int b = a + 1; b < std::ssize(shapes); ++b) {
      if (scene.bodies[a].type == BodyType::fixed && scene.bodies[b].type == BodyType::fixed)
        continue;
      const double gap = separation(shapes[a], shapes[b]);
      if (std::abs(gap) < 0.01) continue;
      ASSERT_EQ(touching.contains({a, b}), gap < 0)
          << "bodies " << a << " and " << b << " of kinds " << shapes[a].index() << " and "
          << shapes[b].index() << " are " << gap << " apart";
    }
  }
}

TEST(RandomScenes, EventsAgreeWithExactGeometry) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Scene scene = swarm(seed % 2 == 0 ? Method::impulse : Method::xpbd, Maker(seed));
    World world(scene);
    std::set<std::pair<int, int>> touching;
    for (int step = 0; step < 60 && !HasFailure(); ++step) {
      // The impulse method looks for contacts before it moves bodies, and xpbd after.
      std::vector<Shape> shapes = shapes_in(world, scene);
      world.step();
      if (scene.rules.method == Method::xpbd) shapes = shapes_in(world, scene);
      for (const Touch& touch : world.began_touching())
        EXPECT_TRUE(touching.emplace(touch.a.body, touch.b.body).second);
      for (const Touch& touch : world.ceased_touching())
        EXPECT_EQ(touching.erase({touch.a.body, touch.b.body}), 1U);
      SCOPED_TRACE("seed " + std::to_string(seed));
      expect_touches(touching, shapes, scene);
    }
  }
}

Scene absurd_scene(Method method, Maker maker) {
  constexpr std::size_t bodies = 6;
  constexpr std::size_t joints = 3;
  Scene scene = empty_scene(method);
  for (std::size_t count = 0; count < bodies; ++count) {
    const double size = maker.wild();
    const Shape shape = maker.below(4) == 0 ? maker.line(size) : maker.solid(size);
    const Pose pose{maker.point(maker.wild()), maker.wild()};
    Body& body =
        scene.bodies[add_fixed(scene, shape, pose, {maker.wild(), maker.wild(), maker.wild()})];
    body.type = static_cast<BodyType>(std::min(maker.below(5), 2));
    body.mass = {maker.wild(), maker.point(1), maker.wild()};
    body.velocity = maker.point(maker.wild());
    body.bullet = maker.below(3) == 0;
  }
  for (std::size_t count = 0; count < joints; ++count) {
    const std::array ends{maker.below(bodies), maker.below(bodies)};
    const std::array anchors{maker.point(2), maker.point(2)};
    add_joint(scene, maker.joint_kind(joints), ends[0], ends[1], anchors[0], anchors[1]);
  }
  return scene;
}

TEST(RandomScenes, AnAbsurdSceneStaysFiniteOrSaysThatItBlewUp) {
  int sound = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const Scene scene = absurd_scene(seed % 2 == 0 ? Method::impulse : Method::xpbd, Maker(seed));
    World world(scene);
    run_for(world, 10);
    if (world.blow_up()) continue;
    ++sound;
    for (int body = 0; body < std::ssize(scene.bodies); ++body) {
      const BodyState state = world.state(body);
      ASSERT_TRUE(
          std::isfinite(length(state.pose.position) + state.pose.angle + length(state.velocity)))
          << "seed " << seed << ", body " << body;
    }
  }
  EXPECT_GT(sound, 100);
}

}  // namespace
}  // namespace fx2dio::testing
