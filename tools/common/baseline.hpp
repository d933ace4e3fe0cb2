#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/format.hpp"

namespace fx2dio::tools {

/// A finding, told from others by what stays the same while lines move.
struct BaselineEntry {
  std::filesystem::path file;  ///< as the user named it
  std::string code;
  std::string object;  ///< the name of the body or joint; may be empty
  std::string place;   ///< what else tells it from its like; may be empty
  Severity severity = Severity::error;
  double size = 0;  ///< how bad it is, in any unit; 0 where it has no measure
};

/// The findings that a project has accepted. Its paths are stored relative to its own folder.
class Baseline {
 public:
  /// Adds to `problems` when it returns nothing.
  static std::optional<Baseline> read(const std::filesystem::path& path, Diagnostics& problems);

  /// The file, for `save`, that accepts exactly these findings. It keeps what a baseline that is
  /// already at `path` says of files that were not `examined`.
  static std::optional<OutputFile> updated(const std::filesystem::path& path,
                                           std::span<const std::filesystem::path> examined,
                                           std::span<const BaselineEntry> findings,
                                           Diagnostics& problems);

  /// Uses up one entry that is at least as severe and, to within 5%, as large. False when there
  /// is none: the finding is new or worse.
  bool accept(const BaselineEntry& finding);

 private:
  /// File, object, code, place and severity.
  using Key = std::tuple<std::string, std::string, std::string, std::string, Severity>;

  explicit Baseline(const std::filesystem::path& path);
  std::string stored_name(const std::filesystem::path& file) const;
  Key key_of(const BaselineEntry& finding) const;
  std::string text() const;

  std::filesystem::path folder_;
  std::map<Key, std::multiset<double>> sizes_;
};

}  // namespace fx2dio::tools
