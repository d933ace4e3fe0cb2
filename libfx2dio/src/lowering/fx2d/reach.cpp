#include "lowering/fx2d/reach.hpp"

#include <algorithm>
#include <queue>

#include "geometry/shapes.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// The most that a joint lets its two origins be apart.
double longest_span(const Scene& scene, const Joint& joint) {
  const double arms = length(joint.anchor_a) + length(joint.anchor_b);
  if (std::holds_alternative<Revolute>(joint.kind)) return arms;
  if (const auto* rope = std::get_if<Rope>(&joint.kind)) return arms + rope->max_length;
  if (const auto* rod = std::get_if<Distance>(&joint.kind)) {
    return arms + (rod->slack ? rod->slack->upper : rod->length);
  }
  const auto* slider = std::get_if<Prismatic>(&joint.kind);
  if (slider == nullptr || !slider->limit.enabled) return unlimited;
  return distance(scene.bodies[joint.body_a].pose.position,
                  scene.bodies[joint.body_b].pose.position) +
         std::max(std::abs(slider->limit.lower), std::abs(slider->limit.upper));
}

/// A disc that an entity's origin cannot leave.
struct Tether {
  Vec2 post;
  double length = unlimited;
};

// Dijkstra's shortest paths, from every entity that stays where it is.
std::vector<Tether> tethers_of(const Scene& scene) {
  std::vector<std::vector<std::pair<int, double>>> ties(scene.bodies.size());
  std::vector<Tether> tethers(scene.bodies.size());
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>>
      open;
  const auto offer = [&](int entity, const Tether& tether) {
    if (tether.length >= tethers[entity].length) return;
    tethers[entity] = tether;
    if (!ties[entity].empty()) open.emplace(tether.length, entity);
  };
  for (const Joint& joint : scene.joints) {
    const double span = std::max(longest_span(scene, joint), 0.0);
    ties[joint.body_a].emplace_back(joint.body_b, span);
    ties[joint.body_b].emplace_back(joint.body_a, span);
  }
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    const Body& body = scene.bodies[i];
    if (inverse_mass(body) == 0 && gravity_share(body) == 0 && body.velocity == Vec2{}) {
      offer(i, {body.pose.position, 0});
    }
  }
  // A pin on a fixed entity is a better post than that entity's origin, which may be far off.
  for (const Joint& joint : scene.joints) {
    if (!std::holds_alternative<Revolute>(joint.kind)) continue;
    const Vec2 pivot = to_world(scene.bodies[joint.body_a].pose, joint.anchor_a);
    if (scene.bodies[joint.body_a].type == BodyType::fixed)
      offer(joint.body_b, {pivot, length(joint.anchor_b)});
    if (scene.bodies[joint.body_b].type == BodyType::fixed)
      offer(joint.body_a, {pivot, length(joint.anchor_a)});
  }
  while (!open.empty()) {
    const auto [reached, entity] = open.top();
    open.pop();
    if (reached > tethers[entity].length) continue;
    for (const auto& [other, span] : ties[entity])
      offer(other, {tethers[entity].post, reached + span});
  }
  return tethers;
}

}  // namespace

std::vector<Bounds> reach_of_entities(const Scene& scene) {
  constexpr double stretch = 1.1;  // joints give a little under load
  const std::vector<Tether> tethers = tethers_of(scene);
  std::vector<Bounds> reach;
  reach.reserve(tethers.size());
  for (std::size_t i = 0; i < tethers.size(); ++i) {
    const Body& body = scene.bodies[i];
    const Bounds box = bounds_of(body);
    const auto [post, leash] = tethers[i];
    reach.push_back(body.type == BodyType::fixed
                        ? box
                        : Bounds{post, post}.grown(stretch * leash + length(box.size())));
  }
  return reach;
}

}  // namespace fx2dio::to_fx2d
