#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/format.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

struct ConvertOptions {
  Format to = Format::fx2d;
  std::filesystem::path output;  ///< where the result will be saved, so that its paths resolve
  /// How hard to search for the translation that behaves most like the source; 0 does not search.
  int effort = 1;
  std::optional<Vec2> offset;         ///< added to every position; chosen to suit when absent
  std::optional<Vec2> size;           ///< of the target's walls; chosen to suit when absent
  std::filesystem::path asset_root;   ///< where Fx2D texture paths start; empty is "."
  std::optional<LayerMatrix> layers;  ///< applied to the colliders before anything else
  bool annotations = true;            ///< whether to write what a round trip needs
  std::vector<std::string> bodies;    ///< which to write, for a format that holds only a few
  double at_seconds = 0;              ///< convert the scene as it stands after this long
};

/// What became of one body, fixture or joint of the source.
struct Mapping {
  int source = no_index;  ///< its index; a fixture's is within its body
  int body = no_index;    ///< a fixture's body
  std::string name;
  std::vector<std::string> new_names;  ///< the main one first; none when it was left out
  std::vector<Property> properties;
};

/// A decision that the search made against the rule of thumb.
struct Decision {
  std::string object;
  std::string topic;
  std::string chosen;
};

/// What game code needs to find its objects again.
struct Report {
  Vec2 offset;            ///< added to every position
  double mass_scale = 1;  ///< multiplies every mass, and so every force that game code applies
  std::vector<Mapping> bodies;    ///< `new_names` are the entities that move with the body
  std::vector<Mapping> fixtures;  ///< `new_names` are the entities that hold the fixture
  std::vector<Mapping> joints;
  std::vector<Property> properties;  ///< the world's
  /// Entities that the source keeps apart and the file cannot, for `FxScene::disable_collision`.
  std::vector<std::pair<std::string, std::string>> disable_collision;
  std::vector<Decision> decisions;
};

struct Conversion {
  std::vector<OutputFile> files;  ///< the main one first; none when there are errors
  Diagnostics diagnostics;        ///< everything that was not translated exactly
  Report report;

  explicit operator bool() const { return !files.empty(); }
};

}  // namespace fx2dio
