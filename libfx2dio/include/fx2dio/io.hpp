#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/format.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

struct LoadOptions {
  std::optional<Format> format;      ///< recognised by content when absent
  std::filesystem::path asset_root;  ///< where Fx2D texture paths start; empty is "."
  std::string scene_id;              ///< which scene of a project; empty is its main scene
};

enum class LoadStatus {
  loaded,
  invalid,       ///< a scene, or a file that does not parse, with errors
  unrecognised,  ///< sound JSON or YAML that is not a scene
  unreadable,    ///< missing, or not a readable file
};

struct Loaded {
  LoadStatus status = LoadStatus::invalid;
  Scene scene;  ///< as its own engine would load it; whole only when `status` is `loaded`
  Format format = Format::rube;
  Diagnostics diagnostics;

  explicit operator bool() const { return status == LoadStatus::loaded; }
};

/// The path "-" is standard input.
Loaded load(const std::filesystem::path& path, const LoadOptions& options = {});
/// `name` appears in diagnostics, and the files that the text refers to are sought beside it.
Loaded load_text(std::string text, std::string name, const LoadOptions& options = {});

/// Replaces each file atomically, and none unless all could be written. The path "-" is standard
/// output. Several files, such as a project's, get the folders that they need. Returns the errors.
Diagnostics save(std::span<const OutputFile> files);

}  // namespace fx2dio
