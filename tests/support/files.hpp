#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fx2dio::testing {

/// A path within the checkout.
std::filesystem::path project_path(const std::filesystem::path& relative);
/// The files directly in a folder of the checkout that end in `ending`, sorted.
std::vector<std::filesystem::path> project_files(const std::filesystem::path& folder,
                                                 std::string_view ending);
/// Throws when the file cannot be read.
std::string read_text(const std::filesystem::path& path);

struct RunResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// A new empty folder that is removed with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return folder_; }
  /// Creates the folders that it needs, and returns the full path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const;
  std::string read(const std::filesystem::path& name) const { return read_text(folder_ / name); }

  /// Runs a shell command here, with our programs on PATH and the checkout in $PROJECT.
  RunResult run(const std::string& command) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path folder_;
};

}  // namespace fx2dio::testing
