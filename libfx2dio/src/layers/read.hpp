#pragma once

#include "document/values.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Reads a map from layer names to lists of names, and reports listings that have no effect.
LayerMatrix read_matrix(Node node, const ValueReader& values);

}  // namespace fx2dio
