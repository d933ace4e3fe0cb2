#include <algorithm>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/rig.hpp"

// Fx2D solves a contact between two fixed entities like any other, to no effect, and that costs
// about seven times what a joint between them does.
namespace fx2dio::to_fx2d {
namespace {

/// At about 50 µs a step each, more than these take Fx2D below real time.
constexpr std::size_t bearable_pairs = 350;
constexpr std::size_t most_pairs = 20'000;

}  // namespace

void quieten_terrain(Scene& scene, Context& context) {
  if (context.native() || context.reading.has_release_keys) return;
  std::vector<Bounds> boxes;
  boxes.reserve(scene.bodies.size());
  for (const Body& entity : scene.bodies) {
    const bool counts = entity.type == BodyType::fixed && !entity.colliders.empty();
    boxes.push_back(counts ? bounds_of(entity.colliders[0].shape, entity.pose) : Bounds{});
  }
  std::vector<std::pair<int, int>> pairs;
  BoxTree(boxes).for_each_overlap([&](int a, int b) {
    pairs.emplace_back(a, b);
    return pairs.size() < most_pairs;
  });
  if (pairs.size() <= bearable_pairs) return;

  std::ranges::sort(pairs);
  scene.joints.reserve(scene.joints.size() + pairs.size());
  Rig rig(scene, {}, {Role::filter}, "");
  for (const auto& [a, b] : pairs) rig.slack(a, b);
  context.reporter.report<codes::terrain_quietened>(scene.bodies[pairs[0].first], pairs.size());
}

}  // namespace fx2dio::to_fx2d
