#include "lint/config.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "formats/fx2d/reading.hpp"
#include "lint/checked_file.hpp"
#include "lint/silence.hpp"

namespace fx2dio {

namespace embedded {
extern const std::string_view lint_config_schema;
}

namespace {

namespace fs = std::filesystem;

std::vector<std::string> texts_of(Node list) {
  std::vector<std::string> texts;
  for (const Node item : list) texts.emplace_back(item.text().value_or(""));
  return texts;
}

std::optional<Format> reading_named(Node name) {
  for (const fx2d::Reading& reading : fx2d::readings) {
    if (name.text() == reading.name) return reading.format;
  }
  return {};
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
    text.replace(at, part.size(), by);
  return text;
}

/// As in .gitignore, a pattern for a folder covers all that is in it, and "**" may be no folder.
bool path_matches(const std::string& pattern, const fs::path& relative) {
  std::string plain = fs::path(pattern).lexically_normal().string();
  if (plain.ends_with('/')) plain.pop_back();
  // Between doubled slashes there is room for a star that stands for nothing.
  const std::string glob = replaced(replaced(plain, "/", "//"), "//**//", "/*/");
  const auto matches = [&](const std::string& path) {
    return path == plain ||
           fnmatch(glob.c_str(), replaced(path, "/", "//").c_str(), FNM_LEADING_DIR) == 0;
  };
  return plain == "." || matches(relative.string()) || matches("/" + relative.string());
}

bool matches(const LintOverride& rule, const Diagnostic& diagnostic, const fs::path& file) {
  const auto any = [](const std::vector<std::string>& patterns, auto test) {
    return patterns.empty() || std::ranges::any_of(patterns, test);
  };
  const std::string& object = diagnostic.object;
  return any(rule.codes, [&](const std::string& code) { return code == diagnostic.code->name; }) &&
         any(rule.paths, [&](const std::string& path) { return path_matches(path, file); }) &&
         any(rule.objects, [&](const std::string& name) {
           return name == object || fnmatch(name.c_str(), object.c_str(), 0) == 0;
         });
}

}  // namespace

std::optional<LintConfig> load_lint_config(const fs::path& path, Diagnostics& problems) {
  Reporter reporter;
  const auto document =
      linting::read_checked(path, embedded::lint_config_schema, reporter, problems);
  if (!document) return {};
  const Node root = document->root();
  linting::Findings unknown(reporter.sources());
  LintConfig config{.folder = path.parent_path(), .fx2d_reading = reading_named(root["reading"])};
  if (const auto folder = root["asset_root"].text()) config.asset_root = config.folder / *folder;
  for (const Node rule : root["rules"]) {
    linting::code_named(rule.key(), rule.key_location(), unknown);
    config.overrides.push_back(
        {.codes = {std::string(rule.key())}, .severity = linting::severity_named(rule)});
  }
  for (const Node rule : root["overrides"]) {
    for (const Node code : rule["codes"]) {
      linting::code_named(code.text().value_or(""), code.location(), unknown);
    }
    config.overrides.push_back({texts_of(rule["codes"]), texts_of(rule["paths"]),
                                texts_of(rule["objects"]),
                                linting::severity_named(rule["severity"])});
  }
  std::vector<LintFinding> slips = unknown.take();
  for (LintFinding& slip : slips) {
    problems.emplace_back(std::move(slip.diagnostic)).severity = Severity::error;
  }
  return slips.empty() ? std::optional(std::move(config)) : std::nullopt;
}

void linting::apply_config(const LintConfig& config, std::vector<LintFinding>& findings) {
  if (config.overrides.empty()) return;
  std::string name;
  fs::path relative;
  std::vector<LintFinding> kept;
  for (LintFinding& finding : findings) {
    Diagnostic& diagnostic = finding.diagnostic;
    if (diagnostic.position.file != name) {
      name = diagnostic.position.file;
      relative = path_from(config.folder, name);
    }
    std::optional<Severity> severity = diagnostic.severity;
    for (const LintOverride& rule : config.overrides) {
      if (matches(rule, diagnostic, relative)) severity = rule.severity;
    }
    if (!severity) continue;
    diagnostic.severity = *severity;
    kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
}

}  // namespace fx2dio
