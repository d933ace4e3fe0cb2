#include <algorithm>
#include <bit>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/shapes.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

constexpr std::string_view walls_name = "walls";
constexpr std::string_view origin_name = "origin";
constexpr double origin_radius = 0.02;  // m
/// How far from a chain Box2D lets the origin's circle come to rest: half its skin.
constexpr double standoff = origin_radius + Rules{}.skin / 2;

struct Bits {
  std::uint16_t walls;
  std::uint16_t origins;
};

/// The two highest categories that no collider has; 0 where there is none.
Bits unused_bits(const Scene& scene) {
  const std::uint16_t unused = unused_categories(scene);
  const std::uint16_t highest = std::bit_floor(unused);
  return {highest, std::bit_floor<std::uint16_t>(unused - highest)};
}

Collider scenery(std::string_view name, Shape shape, Filter filter) {
  Collider collider;
  collider.name = name;
  collider.lineage = {Role::scenery};
  collider.shape = std::move(shape);
  collider.filter = filter;
  return collider;
}

Body walls_body(Vec2 size, Bits bits) {
  const Vec2 low{-standoff, -standoff};
  const Vec2 high = size - low;
  Chain loop{{low, {low.x, high.y}, high, {high.x, low.y}, low}};
  loop.ghosts = {loop.points[3], loop.points[1]};

  Body body;
  body.name = walls_name;
  body.lineage = {Role::scenery};
  body.colliders.push_back(scenery(body.name, std::move(loop), {bits.walls, bits.origins}));
  return body;
}

/// Why the walls cannot hold the body; empty when they can.
std::string_view obstacle(const Body& body, Vec2 size, Bits bits) {
  const Vec2 at = body.pose.position;
  if (body.type == BodyType::kinematic) return "nothing stops a kinematic body in Box2D";
  if (at.x < 0 || at.y < 0 || at.x > size.x || at.y > size.y) return "it starts outside them";
  return bits.origins == 0 ? "no collision category is free for them" : "";
}

}  // namespace

void replace_walls(Scene& scene, Lowering& lowering) {
  if (!scene.walls) return;
  const Vec2 size = *scene.walls;
  scene.walls.reset();

  const Bits bits = unused_bits(scene);
  bool needed = false;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const bool travels = body.type == BodyType::dynamic || body.velocity != Vec2{};
    if (!travels || body.lineage.role != Role::original) continue;
    if (const std::string_view reason = obstacle(body, size, bits); !reason.empty()) {
      lowering.reporter.report<codes::walls_passed>(body, body_label(scene, i), reason);
      continue;
    }
    body.colliders.push_back(
        scenery(origin_name, Circle{{}, origin_radius}, {bits.origins, bits.walls}));
    needed = true;
  }
  if (!needed) return;
  scene.bodies.push_back(walls_body(size, bits));
  lowering.reporter.report<codes::walls_emulated>(scene);
}

void recognise_walls(Scene& scene) {
  const auto walls = std::ranges::find(scene.bodies, walls_name, &Body::name);
  if (walls == scene.bodies.end() || walls->colliders.size() != 1 || walls->pose != Pose{}) return;
  const Filter filter = walls->colliders[0].filter;
  const Bounds loop = bounds_of(walls->colliders[0].shape).grown(-standoff);
  const Vec2 size{std::round(loop.upper.x), std::round(loop.upper.y)};
  if (!is_line(walls->colliders[0].shape) || !std::has_single_bit(filter.mask) ||
      length(loop.lower) + distance(loop.upper, size) > standoff / 10) {
    return;
  }
  scene.walls = size;
  std::vector<bool> doomed(scene.bodies.size());
  doomed[walls - scene.bodies.begin()] = true;
  remove_bodies(scene, doomed);
  for (Body& body : scene.bodies) {
    std::erase_if(body.colliders, [&](const Collider& collider) {
      return collider.name == origin_name &&
             collider.filter == Filter{filter.mask, filter.category};
    });
  }
}

}  // namespace fx2dio::box2d
