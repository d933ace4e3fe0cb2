#pragma once

#include <optional>

#include "common/batch.hpp"
#include "common/exit_status.hpp"
#include "fx2dio/conversion.hpp"
#include "fx2dio/verify.hpp"

namespace fx2dio::tools {

/// What the command line asks of every file.
struct Settings {
  LoadOptions load;
  ConvertOptions convert;
  bool strict = false;
  bool check = false;
  bool verify = false;
  bool create_folders = false;
};

/// The conversion of one file, which goes through `translate` and then `deliver`.
struct Job {
  InputFile input;
  std::filesystem::path output;

  bool skipped = false;  ///< it was found in a folder, and is not a level
  ExitStatus status = ExitStatus::done;
  std::vector<std::filesystem::path> files_read;
  std::size_t bodies = 0;
  std::size_t joints = 0;
  Conversion conversion;        ///< with the diagnostics of every step; no files if one failed
  bool delivered = false;       ///< its files are written, or under --check up to date
  std::optional<Scene> source;  ///< kept for --verify
  std::optional<Verification> verification;

  /// Adds the problems, and gives up the files if there are any.
  void fail(ExitStatus outcome, const Diagnostics& problems);
};

/// Reads and converts, but writes nothing.
void translate(Job& job, const Settings& settings);
/// Writes the files, or checks them, and verifies the result.
void deliver(Job& job, const Settings& settings);

}  // namespace fx2dio::tools
