#pragma once

#include <string>
#include <vector>

#include "layers/classes.hpp"

namespace fx2dio {

/// The designer's name for the filter's category; empty unless that is one bit with a name.
std::string_view category_name(const Scene& scene, const Filter& filter);

/// A different name for each list of colliders: after their declared layers, else their category
/// bits, else their bodies.
std::vector<std::string> name_layers(const Scene& scene,
                                     const std::vector<std::vector<ColliderRef>>& layers);

}  // namespace fx2dio
