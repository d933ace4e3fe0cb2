#include "lint/configs.hpp"

#include "lint/checked_file.hpp"

namespace fx2dio::tools {

namespace fs = std::filesystem;

Configs::Configs(const Arguments& arguments)
    : plain_{.load = arguments.load_options(), .fix = arguments.has("fix")} {
  if (const auto config = arguments.text("config")) {
    if (arguments.has("no-config")) throw UsageError("give --config or --no-config, not both");
    chosen_ = read(*config);
  } else if (arguments.has("no-config")) {
    chosen_ = &plain_;
  }
}

const LintOptions& Configs::options_for(const fs::path& file) {
  return *(chosen_ != nullptr ? chosen_
                              : nearest(fs::absolute(file).lexically_normal().parent_path()));
}

const LintOptions* Configs::nearest(const fs::path& folder) {
  const auto [known, fresh] = by_folder_.try_emplace(folder, &plain_);
  if (!fresh) return known->second;
  for (const char* name : {".fx2d-lint.yml", ".fx2d-lint.yaml"}) {
    std::error_code unreachable;
    if (fs::exists(folder / name, unreachable)) {
      return known->second = read(linting::path_from(".", folder / name));
    }
  }
  if (folder.has_relative_path()) known->second = nearest(folder.parent_path());
  return known->second;
}

const LintOptions* Configs::read(const fs::path& config) {
  LintOptions& options = by_config_[config] = plain_;
  options.config = load_lint_config(config, problems_).value_or(LintConfig{});
  return &options;
}

}  // namespace fx2dio::tools
