#pragma once

#include <map>

#include "common/command_line.hpp"
#include "fx2dio/lint.hpp"

namespace fx2dio::tools {

/// The options for each file: the command line's, with the nearest .fx2d-lint.yml at or above it.
class Configs {
 public:
  explicit Configs(const Arguments& arguments);

  /// Good for as long as this object is.
  const LintOptions& options_for(const std::filesystem::path& file);
  /// What is wrong with the configuration files that were read so far.
  const Diagnostics& problems() const { return problems_; }

 private:
  const LintOptions* nearest(const std::filesystem::path& folder);
  const LintOptions* read(const std::filesystem::path& config);

  LintOptions plain_;
  const LintOptions* chosen_ = nullptr;  // for every file, by --config or --no-config
  std::map<std::filesystem::path, LintOptions> by_config_;
  std::map<std::filesystem::path, const LintOptions*> by_folder_;
  Diagnostics problems_;
};

}  // namespace fx2dio::tools
