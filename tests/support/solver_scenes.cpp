#include "support/solver_scenes.hpp"

#include "formats/fx2d/reading.hpp"
#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"

namespace fx2dio::testing {
namespace {

constexpr Surface wood{.static_friction = 0.6, .dynamic_friction = 0.6};

}  // namespace

Scene empty_scene(Method method) {
  Scene scene;
  scene.gravity = {0, -earth_gravity};
  if (method == Method::xpbd)
    scene.rules = fx2d::rules_under(*fx2d::reading_for(Format::fx2d_manual));
  return scene;
}

Polygon box(double width, double height) { return polygon_of({{}, {width, height}}); }

int add_fixed(Scene& scene, Shape shape, Pose pose, Surface surface) {
  Body& body = scene.bodies.emplace_back();
  body.pose = pose;
  Collider& collider = body.colliders.emplace_back();
  collider.shape = std::move(shape);
  collider.surface = surface;
  collider.density = 1;
  return static_cast<int>(scene.bodies.size()) - 1;
}

int add_dynamic(Scene& scene, Shape shape, Pose pose, Surface surface) {
  const int index = add_fixed(scene, std::move(shape), pose, surface);
  Body& body = scene.bodies[index];
  body.type = BodyType::dynamic;
  body.mass = mass_of_colliders(body);
  return index;
}

int add_floor(Scene& scene, Surface surface, double width) {
  return add_fixed(scene, box(width, 2), {{0, -1}}, surface);
}

int add_joint(Scene& scene, JointKind kind, int a, int b, Vec2 anchor_a, Vec2 anchor_b) {
  Joint& joint = scene.joints.emplace_back();
  joint.kind = kind;
  joint.body_a = a;
  joint.body_b = b;
  joint.anchor_a = to_local(scene.bodies[a].pose, anchor_a);
  joint.anchor_b = to_local(scene.bodies[b].pose, anchor_b);
  return static_cast<int>(scene.joints.size()) - 1;
}

Scene pyramid_scene(Method method, int rows) {
  Scene scene = empty_scene(method);
  add_floor(scene, wood, 2.0 * rows + 10);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < rows - row; ++column) {
      const Vec2 place{1.125 * (column - 0.5 * (rows - row - 1)), row + 0.5};
      add_dynamic(scene, box(1, 1), {place}, wood);
    }
  }
  return scene;
}

Scene pile_scene(Method method, int balls) {
  const int columns = static_cast<int>(std::ceil(2 * std::sqrt(balls)));
  const double width = 1.05 * columns + 0.5;
  Scene scene = empty_scene(method);
  add_floor(scene, wood, width + 4);
  for (const double side : {-1, 1})
    add_fixed(scene, box(2, width), {{side * (width / 2 + 1), width / 2}}, wood);
  for (int ball = 0; ball < balls; ++ball) {
    const auto [row, column] = std::div(ball, columns);
    const Vec2 place{1.05 * column + 0.4 * (row % 2) + 0.55 - width / 2, 1.05 * row + 0.6};
    add_dynamic(scene, Circle{{}, 0.4 + 0.025 * (ball % 5)}, {place}, wood);
  }
  return scene;
}

Scene chains_scene(Method method, int links) {
  constexpr int longest = 50;
  constexpr double pitch = 0.5;
  Scene scene = empty_scene(method);
  for (int link = 0; link < links; ++link) {
    const auto [chain, place] = std::div(link, longest);
    const auto [row, column] = std::div(chain, 16);
    const Vec2 hinge =
        2.2 * longest * pitch * Vec2{1.0 * column, 1.0 * row} + Vec2{pitch * place, 0};
    if (place == 0) add_fixed(scene, Circle{{}, 0.05}, {hinge});
    const int body = add_dynamic(scene, box(pitch, 0.1), {hinge + Vec2{pitch / 2, 0}}, wood);
    add_joint(scene, Revolute{}, body - 1, body, hinge, hinge);
  }
  return scene;
}

double drift_of(const Scene& scene, const std::function<Pose(int)>& pose_of) {
  double drift = 0;
  for (const Joint& joint : scene.joints) {
    if (!std::holds_alternative<Revolute>(joint.kind)) continue;
    drift = std::max(drift, distance(to_world(pose_of(joint.body_a), joint.anchor_a),
                                     to_world(pose_of(joint.body_b), joint.anchor_b)));
  }
  if (!scene.joints.empty()) return drift;
  for (int body = 0; body < std::ssize(scene.bodies); ++body)
    drift =
        std::max(drift, std::abs(pose_of(body).position.x - scene.bodies[body].pose.position.x));
  return drift;
}

void run_for(World& world, int steps) {
  for (int step = 0; step < steps; ++step) world.step();
}

}  // namespace fx2dio::testing
