#pragma once

#include "diagnostics/reporter.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Makes the matrix the scene's own, and gives each collider the bits of its layer. A collider
/// that declares no layer is on the one that `derive_layers` or its category bit names, if the
/// matrix has that. Under an empty matrix everything collides.
void apply_layers(Scene& scene, const LayerMatrix& matrix, Reporter& reporter);

/// Gives each collider whose `layer` is in the scene's matrix the bits of that layer. The others
/// keep their own bits, as in DemiEngine.
void resolve_layers(Scene& scene, Reporter& reporter);

}  // namespace fx2dio
