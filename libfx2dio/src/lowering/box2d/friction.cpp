#include "lowering/box2d/passes.hpp"

namespace fx2dio::box2d {

void refit_friction(Scene& scene, Lowering&) {
  for (Body& body : scene.bodies) {
    for (Collider& collider : body.colliders) {
      collider.surface.static_friction = collider.surface.dynamic_friction;
    }
  }
}

}  // namespace fx2dio::box2d
