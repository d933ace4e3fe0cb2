#include "lint/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/baseline.hpp"
#include "common/batch.hpp"
#include "common/diagnostics.hpp"
#include "common/terminal.hpp"
#include "lint/configs.hpp"
#include "lint/output.hpp"
#include "text/listing.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

namespace fs = std::filesystem;

BaselineEntry entry_of(const LintFinding& finding) {
  const Diagnostic& each = finding.diagnostic;
  return {each.position.file, std::string(each.code->name),
          each.object,        finding.place,
          each.severity,      finding.size};
}

/// Takes each file's result in turn, and sums them up.
class Run {
 public:
  Run(const Arguments& arguments, std::optional<Baseline> baseline)
      : arguments_(arguments),
        format_(arguments.text("format").value_or("text")),
        baseline_(std::move(baseline)),
        style_{.color = output_has_color(), .errors_shown = 20, .others_shown = 10} {
    if (arguments.has("all")) style_.errors_shown = style_.others_shown = DiagnosticStyle::all;
  }

  void add(InputFile file, Linted linted) {
    file.named = file.named && (!arguments_.has("skip-unrelated") || file.path == "-");
    if (linted.status != LoadStatus::loaded &&
        is_unrelated(file, linted.status, diagnostics_of(linted.findings))) {
      return;
    }
    could_not_run_ |= linted.status == LoadStatus::unreadable;
    examined_.push_back(file.path);
    if (!linted.fixed.empty()) save_fixes(file.path, linted);

    const std::size_t first = findings_.size();
    for (LintFinding& finding : linted.findings) {
      if (!is_first_sight(finding.diagnostic)) continue;
      if (baseline_ && linted.status != LoadStatus::unreadable &&
          baseline_->accept(entry_of(finding))) {
        ++accepted_;
      } else {
        findings_.push_back(std::move(finding));
      }
    }
    if (format_ == "text") {
      print(diagnostics_text(diagnostics_of(std::span(findings_).subspan(first)), style_));
    }
  }

  ExitStatus finish() {
    if (format_ == "json") print(findings_json(findings_));
    if (format_ == "sarif") print(findings_sarif(findings_));
    if (format_ == "github") print(findings_github(findings_));
    const Diagnostics diagnostics = diagnostics_of(findings_);
    std::string summary = summary_of(diagnostics);
    // Or a folder that was moved or emptied would pass in CI for ever.
    could_not_run_ |= examined_.empty() && !arguments_.has("skip-unrelated");
    const auto new_baseline = arguments_.text("write-baseline");
    if (new_baseline && !could_not_run_ && write_baseline(*new_baseline)) {
      summary += fmt::format("; all are now accepted by {}", printable(*new_baseline));
    }
    (format_ == "json" || format_ == "sarif" ? print_error : print)(summary + '\n');

    if (could_not_run_) return ExitStatus::could_not_run;
    return new_baseline ? ExitStatus::done : exit_status_of(diagnostics, arguments_.has("strict"));
  }

 private:
  /// A file is also read for each project that names it.
  bool is_first_sight(const Diagnostic& each) {
    const std::string file = fs::path(each.position.file).lexically_normal();
    return seen_.emplace(file, each.position.offset, each.code->name, each.message).second;
  }

  bool succeeded(const Diagnostics& problems) {
    print_diagnostics(problems);
    could_not_run_ |= !problems.empty();
    return problems.empty();
  }

  void save_fixes(const fs::path& path, Linted& linted) {
    const OutputFile file{path, std::move(linted.fixed_text)};
    if (!succeeded(save({&file, 1}))) {
      linted.findings.insert(linted.findings.begin(), linted.fixed.begin(), linted.fixed.end());
      return;
    }
    fixed_ += linted.fixed.size();
    if (format_ != "text") return;
    for (const LintFinding& finding : linted.fixed) {
      const Diagnostic& each = finding.diagnostic;
      print(fmt::format("{}: {} {} [{}]\n", position_text(each.position),
                        styled("fixed:", Style::success, style_.color), printable(each.message),
                        each.code->name));
    }
  }

  bool write_baseline(const fs::path& path) {
    std::vector<BaselineEntry> entries(findings_.size());
    std::ranges::transform(findings_, entries.begin(), entry_of);
    Diagnostics problems;
    const auto file = Baseline::updated(path, examined_, entries, problems);
    return succeeded(file ? save({&*file, 1}) : problems);
  }

  std::string summary_of(const Diagnostics& diagnostics) const {
    if (examined_.empty()) return "no level was found";
    std::string summary = fmt::format("checked {}: {}", counted(examined_.size(), "file"),
                                      diagnostics.empty() ? "no findings" : tally(diagnostics));
    if (accepted_ > 0) summary += fmt::format("; {} in the baseline", accepted_);
    if (fixed_ > 0) summary += fmt::format("; {} fixed", fixed_);
    const auto fixable = std::ranges::count_if(
        findings_, [](const LintFinding& each) { return each.fix.has_value(); });
    if (fixable > 0 && !arguments_.has("fix")) {
      summary += fmt::format("; --fix would mend {}", fixable);
    }
    return summary;
  }

  const Arguments& arguments_;
  std::string format_;
  std::optional<Baseline> baseline_;
  DiagnosticStyle style_;
  std::vector<fs::path> examined_;
  std::vector<LintFinding> findings_;
  std::set<std::tuple<std::string, std::uint32_t, std::string_view, std::string>> seen_;
  std::size_t accepted_ = 0;
  std::size_t fixed_ = 0;
  bool could_not_run_ = false;
};

void check_usage(const Arguments& arguments) {
  if (arguments.paths().empty()) throw UsageError("name a file or a folder to check");
  if (arguments.has("fix") && std::ranges::count(arguments.paths(), "-") > 0) {
    throw UsageError("--fix edits files in place, and cannot edit standard input");
  }
  if (arguments.has("baseline") && arguments.has("write-baseline")) {
    throw UsageError("give --baseline or --write-baseline, not both");
  }
}

}  // namespace

ExitStatus lint_paths(const Arguments& arguments) {
  check_usage(arguments);
  const std::vector<InputFile> files = find_inputs(arguments.paths());
  Configs configs(arguments);
  std::vector<const LintOptions*> options;
  options.reserve(files.size());
  for (const InputFile& file : files) options.push_back(&configs.options_for(file.path));

  Diagnostics problems = configs.problems();
  const auto baseline = arguments.text("baseline");
  Run run(arguments, baseline ? Baseline::read(*baseline, problems) : std::nullopt);
  if (!problems.empty()) {
    print_diagnostics(problems);
    return ExitStatus::could_not_run;
  }
  std::vector<Linted> results(files.size());
  for_each_in_order(
      files.size(), [&](std::size_t i) { results[i] = lint(files[i].path, *options[i]); },
      [&](std::size_t i) { run.add(files[i], std::move(results[i])); });
  return run.finish();
}

}  // namespace fx2dio::tools
