#pragma once

#include <filesystem>
#include <map>

#include "document/values.hpp"

namespace fx2dio::demi {

/// The files of a project, each parsed once and only when it is asked for.
class Project {
 public:
  /// `opened` is the project file itself, or a file in or below its folder.
  Project(const Document& opened, const ValueReader& values);

  /// The project file's root; absent for a scene that has no project.
  Node settings() const { return settings_; }

  // Each gives the root of the file that a node refers to, or reports why it cannot.
  /// `id` may be shortened to its last part; empty means the main scene.
  Node scene(std::string_view id);
  Node prefab(Node reference);
  /// The file that the asset's manifest names as its source.
  Node asset(Node reference);

 private:
  Node open(const std::filesystem::path& path, Node referrer);
  void index_assets();
  Node refuse(Node reference, std::string_view noun, std::string_view why) const;

  const ValueReader& values_;
  std::filesystem::path folder_;
  Node settings_;
  std::map<std::filesystem::path, std::optional<Document>> documents_;
  std::optional<std::map<std::string, std::filesystem::path, std::less<>>> asset_sources_;
};

}  // namespace fx2dio::demi
