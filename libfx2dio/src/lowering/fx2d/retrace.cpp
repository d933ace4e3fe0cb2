#include <array>

#include "lowering/fx2d/passes.hpp"
#include "scene/disjoint_sets.hpp"

// Fx2D solves each joint once, in order, and turns the corrections into speed. Round a loop of
// joints, or among several sliders, that lets an error chase its own tail and grow. Solving them
// again in the opposite order makes the sweep symmetric, and a symmetric sweep only ever shrinks an
// error.
namespace fx2dio::to_fx2d {
namespace {

enum class Sweep { once, there_and_back };
constexpr std::array<std::string_view, 2> sweeps{"once", "there and back"};
constexpr Topic sweep_topic{"joint order", Topic::About::body, sweeps};

}  // namespace

void retrace_joints(Scene& scene, Context& context) {
  if (context.native() || scene.joints.empty()) return;
  const auto yields = [&](int entity) { return scene.bodies[entity].type == BodyType::dynamic; };
  const auto moving_end = [&](const Joint& joint) {
    return yields(joint.body_a) ? joint.body_a : joint.body_b;
  };

  // The motors of one joint are on copies of it, side by side, which make no loop.
  std::vector<std::size_t> distinct;
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const Joint& joint = scene.joints[i];
    const Joint* last = distinct.empty() ? nullptr : &scene.joints[distinct.back()];
    const bool copy = last != nullptr && last->body_a == joint.body_a &&
                      last->body_b == joint.body_b && last->anchor_a == joint.anchor_a;
    if (holds(joint) && !copy && yields(moving_end(joint))) distinct.push_back(i);
  }

  DisjointSets groups(scene.bodies.size());
  std::vector<int> on_loops;
  std::vector<int> counts(scene.bodies.size());
  for (const std::size_t i : distinct) {
    const Joint& joint = scene.joints[i];
    if (yields(joint.body_a) && yields(joint.body_b) && !groups.join(joint.body_a, joint.body_b)) {
      on_loops.push_back(joint.body_a);
    }
  }
  std::vector<Sweep> chosen(scene.bodies.size(), Sweep::once);
  for (const int entity : on_loops) chosen[groups.leader(entity)] = Sweep::there_and_back;
  std::vector<int> sliders(scene.bodies.size());
  for (const std::size_t i : distinct) {
    const int group = groups.leader(moving_end(scene.joints[i]));
    ++counts[group];
    if (std::holds_alternative<Prismatic>(scene.joints[i].kind) && ++sliders[group] > 1) {
      chosen[group] = Sweep::there_and_back;
    }
  }
  for (int body = 0; body < std::ssize(context.wholes); ++body) {
    if (counts[body] > 1 && chosen[body] == Sweep::once) {
      chosen[body] = context.choose(sweep_topic, body, Sweep::once);
    }
  }

  for (auto i = distinct.rbegin(); i != distinct.rend(); ++i) {
    if (chosen[groups.leader(moving_end(scene.joints[*i]))] == Sweep::once) continue;
    Joint echo;
    const Joint& joint = scene.joints[*i];
    echo.kind = joint.kind;
    echo.body_a = joint.body_a;
    echo.body_b = joint.body_b;
    echo.anchor_a = joint.anchor_a;
    echo.anchor_b = joint.anchor_b;
    echo.location = joint.location;
    echo.lineage = {joint.lineage.role == Role::original ? Role::link : joint.lineage.role,
                    joint.lineage.source};
    echo.comment = "repeats a joint, in reverse order, to keep the whole steady";
    scene.joints.push_back(std::move(echo));
  }
}

}  // namespace fx2dio::to_fx2d
