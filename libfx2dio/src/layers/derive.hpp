#pragma once

#include <optional>
#include <vector>

#include "diagnostics/reporter.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

/// A matrix for a scene's filters, and the layer of each collider.
struct Layering {
  LayerMatrix matrix;
  std::vector<std::vector<int>> indexes;  ///< into `matrix`, by body and collider
  std::size_t needed = 0;                 ///< the fewest layers that keep every pair

  /// Empty for a collider that is on none of a scene's own layers, whose index is `no_index`.
  std::string_view name(int body, int collider) const {
    const int index = indexes[body][collider];
    return index == no_index ? std::string_view() : matrix[index].name;
  }
  bool exact() const { return needed <= matrix.size(); }
};

/// The fewest layers that decide every pair of colliders as their bits and groups do. When that
/// is over 16, merges the most alike and reports the pairs that change. Fails only past a limit.
std::optional<Layering> derive_layers(const Scene& scene, Reporter& reporter);

/// The scene's own matrix if it has one, or else a derived one.
std::optional<Layering> layering_of(const Scene& scene, Reporter& reporter);

/// Makes the layering the scene's matrix and filters, in place of any groups.
void adopt(Scene& scene, const Layering& layering);

}  // namespace fx2dio
