#pragma once

#include <filesystem>

namespace fx2dio {

/// Whether a path names a stream and no place: `-`, `/dev/stdin`, a shell's `<(...)` or the like.
inline bool is_in_no_folder(const std::filesystem::path& file) {
  const std::filesystem::path folder = file.parent_path();
  return file == "-" || folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd";
}

/// Where the relative paths in a file start, which for a stream is the current folder.
inline std::filesystem::path folder_of(const std::filesystem::path& file) {
  return is_in_no_folder(file) ? std::filesystem::path() : file.parent_path();
}

}  // namespace fx2dio
