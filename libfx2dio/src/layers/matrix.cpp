#include "layers/matrix.hpp"

#include <fmt/core.h>

#include "scene/labels.hpp"

namespace fx2dio {
namespace {

std::string_view layer_property(const Object& object) {
  for (const Property& property : object.properties) {
    const auto* text = std::get_if<std::string>(&property.value);
    if (text != nullptr && property.name == "layer") return *text;
  }
  return {};
}

}  // namespace

LayerFilters filters_of(const LayerMatrix& matrix) {
  LayerFilters filters;
  for (const Layer& layer : matrix) filters[layer.name] = {.mask = 0};
  while (filters.size() > max_layers) filters.erase(std::prev(filters.end()));
  int bit = 0;
  for (auto& [name, filter] : filters) filter.category = 1U << bit++;

  for (const Layer& layer : matrix) {
    const auto own = filters.find(layer.name);
    if (own == filters.end()) continue;
    for (const std::string& name : layer.collides_with) {
      const auto other = filters.find(name);
      if (other != filters.end()) own->second.mask |= other->second.category;
    }
  }
  return filters;
}

std::string_view declared_layer(const Body& body, const Collider& collider) {
  if (!collider.layer.empty()) return collider.layer;
  const std::string_view own = layer_property(collider);
  return own.empty() ? layer_property(body) : own;
}

std::string collider_label(const Scene& scene, int body, int collider) {
  const std::vector<Collider>& colliders = scene.bodies[body].colliders;
  if (colliders.size() == 1) return body_label(scene, body);
  return fmt::format("{} of {}", label_of("fixture", colliders[collider], collider),
                     body_label(scene, body));
}

}  // namespace fx2dio
