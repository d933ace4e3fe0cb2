#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "fx2dio/io.hpp"

// Work on many files.
namespace fx2dio::tools {

struct InputFile {
  std::filesystem::path path;
  /// Within the folder that the user named, or just the file's name if the file itself was named.
  std::filesystem::path relative;
  bool named = false;  ///< by the user, so that it is never skipped
};

/// Each path that is not a folder, and the JSON and YAML files in each folder's tree, sorted. It
/// passes over hidden folders, node_modules and links to folders, and lists no path twice. A folder
/// that cannot be opened is listed too, so that reading it reports why.
std::vector<InputFile> find_inputs(std::span<const std::filesystem::path> paths);

/// Whether a file that was found in a folder is to be skipped. One that does not parse is skipped
/// unless it has some of a level's keys.
bool is_unrelated(const InputFile& file, LoadStatus status, const Diagnostics& diagnostics);

/// Calls `work` with each index on every core, and `finish` with each in turn and one at a time,
/// as soon as all earlier ones are done. Only `finish` may print. A terminal shows the progress.
void for_each_in_order(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish);

}  // namespace fx2dio::tools
