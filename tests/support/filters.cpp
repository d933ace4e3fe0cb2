#include "support/filters.hpp"

#include "scene/contact_rules.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {

Scene scene_of_filters(std::span<const Filter> filters) {
  Scene scene = empty_scene(Method::impulse);
  for (const Filter& filter : filters) {
    const int index = add_dynamic(scene, Circle{{}, 0.5}, {{2.0 * scene.bodies.size(), 0}});
    scene.bodies[index].name = 'b' + std::to_string(index);
    scene.bodies[index].colliders[0].filter = filter;
  }
  return scene;
}

std::vector<bool> pairs_of(const Scene& scene) {
  std::vector<Filter> earlier;
  std::vector<bool> pairs;
  for (const Body& body : scene.bodies) {
    for (const Collider& collider : body.colliders) {
      for (const Filter& other : earlier) pairs.push_back(filters_collide(other, collider.filter));
      earlier.push_back(collider.filter);
    }
  }
  return pairs;
}

}  // namespace fx2dio::testing
