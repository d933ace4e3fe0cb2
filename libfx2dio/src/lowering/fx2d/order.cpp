#include <algorithm>
#include <numeric>
#include <utility>

#include "lowering/fx2d/passes.hpp"

namespace fx2dio::to_fx2d {

// Fx2D draws in file order: pictures that stand still go behind, and those that move in front.
void order_entities(Scene& scene, Context& /*context*/) {
  const auto rank = [&](int index) {
    const Body& entity = scene.bodies[index];
    const Role role = entity.lineage.role;
    if (role == Role::image) return std::pair(entity.type == BodyType::fixed ? 0 : 3, 0);
    return role == Role::link ? std::pair(2, 0) : std::pair(1, entity.lineage.source);
  };
  std::vector<int> order(scene.bodies.size());
  std::iota(order.begin(), order.end(), 0);
  if (std::ranges::is_sorted(order, {}, rank)) return;
  std::ranges::stable_sort(order, {}, rank);

  std::vector<int> new_index(order.size());
  std::vector<Body> ordered;
  ordered.reserve(order.size());
  for (const int old_index : order) {
    new_index[old_index] = static_cast<int>(ordered.size());
    ordered.push_back(std::move(scene.bodies[old_index]));
  }
  scene.bodies = std::move(ordered);
  for (Joint& joint : scene.joints) {
    joint.body_a = new_index[joint.body_a];
    joint.body_b = new_index[joint.body_b];
  }
}

}  // namespace fx2dio::to_fx2d
