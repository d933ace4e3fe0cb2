#include "lowering/lowering.hpp"

namespace fx2dio {
namespace {

template <class Item>
void number(std::vector<Item>& items) {
  int index = 0;
  for (Item& item : items) item.lineage = {Role::original, index++};
}

}  // namespace

void start_lineage(Scene& scene) {
  number(scene.bodies);
  number(scene.joints);
  number(scene.images);
  for (Body& body : scene.bodies) {
    number(body.colliders);
    for (Collider& collider : body.colliders) collider.covers = {collider.lineage.source};
  }
}

}  // namespace fx2dio
