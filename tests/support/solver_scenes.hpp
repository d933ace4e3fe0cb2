#pragma once

#include <functional>

#include "fx2dio/world.hpp"

// Scenes for the solver's tests and benchmark.
namespace fx2dio::testing {

inline constexpr double earth_gravity = 10;  // m/s²

/// Under Box2D's rules, or under those of Fx2D's manual, which has none of its engine's defects.
Scene empty_scene(Method method);

Polygon box(double width, double height);
/// These add a body of one collider, of density 1, and return its index.
int add_fixed(Scene& scene, Shape shape, Pose pose = {}, Surface surface = {});
int add_dynamic(Scene& scene, Shape shape, Pose pose = {}, Surface surface = {});
/// A body whose top is the line y = 0.
int add_floor(Scene& scene, Surface surface = {}, double width = 40);
/// Both anchors are given in the world's frame. Returns the joint's index.
int add_joint(Scene& scene, JointKind kind, int a, int b, Vec2 anchor_a, Vec2 anchor_b);

/// Unit boxes on a floor. The last is the top one.
Scene pyramid_scene(Method method, int rows);
/// Balls that fall into a bin.
Scene pile_scene(Method method, int balls);
/// Chains of up to 50 hinged links, which swing down from the level.
Scene chains_scene(Method method, int links);

/// In m: the widest gap in a hinge or, without joints, the furthest that a body has gone sideways.
double drift_of(const Scene& scene, const std::function<Pose(int)>& pose_of);

void run_for(World& world, int steps);

}  // namespace fx2dio::testing
