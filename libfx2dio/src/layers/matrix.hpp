#pragma once

#include <map>
#include <string>

#include "fx2dio/scene.hpp"

namespace fx2dio {

inline constexpr std::size_t max_layers = 16;

/// The category and mask of each layer, in the order of the bits.
using LayerFilters = std::map<std::string, Filter, std::less<>>;

/// Bits follow the names sorted by their bytes. Layers past the 16th get none.
LayerFilters filters_of(const LayerMatrix& matrix);

/// Its own layer, else the `layer` custom property of it or its body; empty when it has none.
std::string_view declared_layer(const Body& body, const Collider& collider);

/// `body "crate"`, or `fixture 2 of body "crate"` when the body has several.
std::string collider_label(const Scene& scene, int body, int collider);

}  // namespace fx2dio
