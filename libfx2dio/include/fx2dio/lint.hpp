#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fx2dio/io.hpp"

namespace fx2dio {

/// Puts `text` in place of `size` bytes of the linted file.
struct Edit {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::string text;
};

struct LintFinding {
  Diagnostic diagnostic;
  /// The keys that lead to it, such as "entities.ball.physics.mass".
  std::string place;
  double size = 0;          ///< how bad it is, in the rule's own unit; 0 where it has no measure
  std::optional<Edit> fix;  ///< given only where there is one right answer
};

/// Changes the findings that match all three lists; an empty list matches any.
struct LintOverride {
  std::vector<std::string> codes;
  std::vector<std::string> paths;    ///< patterns, from `LintConfig::folder`
  std::vector<std::string> objects;  ///< patterns
  std::optional<Severity> severity;  ///< absent to ignore them
};

struct LintConfig {
  std::filesystem::path folder;
  std::vector<LintOverride> overrides;  ///< the last one that matches applies
  std::optional<Format> fx2d_reading;   ///< of the Fx2D files that state none
  std::optional<std::filesystem::path> asset_root;
};

/// Adds to `problems` when it returns nothing.
std::optional<LintConfig> load_lint_config(const std::filesystem::path& path,
                                           Diagnostics& problems);

struct LintOptions {
  LoadOptions load;
  LintConfig config;
  bool fix = false;  ///< gives `Linted::fixed_text`; no file is written
};

struct Linted {
  /// `invalid` when the file could not be loaded whole, whichever findings are ignored.
  LoadStatus status = LoadStatus::invalid;
  std::vector<LintFinding> findings;  ///< in the file's order; those that are left, after fixes
  std::vector<LintFinding> fixed;
  std::string fixed_text;  ///< the whole file, when `fixed` is not empty
};

/// The path "-" is standard input.
Linted lint(const std::filesystem::path& path, const LintOptions& options = {});
/// `name` appears in findings, and the files that the text refers to are sought beside it.
Linted lint_text(std::string text, std::string name, const LintOptions& options = {});

}  // namespace fx2dio
