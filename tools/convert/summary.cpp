#include "convert/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/diagnostics.hpp"
#include "common/terminal.hpp"
#include "common/verdict.hpp"
#include "text/listing.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

std::string outcome(bool succeeded, const Settings& settings, bool color) {
  const std::string_view word = !succeeded ? "failed:" : settings.check ? "checked:" : "converted:";
  return styled(word, succeeded ? Style::success : Style::error, color);
}

std::string in_brackets(const std::string& text) { return text.empty() ? "" : " (" + text + ")"; }

std::string what_happened(const Job& job, const Settings& settings) {
  const std::string input = job.input.path == "-" ? "standard input" : job.input.path.string();
  const std::string output = job.output == "-" ? "standard output" : job.output.string();
  if (job.delivered && settings.check) return fmt::format("{} is up to date", output);
  if (job.delivered) {
    return fmt::format("{} to {} as {}, from {} and {}", input, output,
                       name_of(settings.convert.to), counted(job.bodies, "body"),
                       counted(job.joints, "joint"));
  }
  if (!has_errors(job.conversion.diagnostics)) return "--strict allows no warning; nothing written";
  return settings.check ? fmt::format("{} is not the conversion of {}", output, input)
                        : fmt::format("{} was not converted", input);
}

}  // namespace

std::string summary_of_file(const Job& job, const Settings& settings, bool color) {
  return fmt::format("{} {}{}\n{}", outcome(job.delivered, settings, color),
                     printable(what_happened(job, settings)),
                     in_brackets(tally(job.conversion.diagnostics)),
                     job.verification ? verdict_text(*job.verification, {color}) : "");
}

std::string summary_of_folder(std::span<const Job> jobs, std::size_t skipped,
                              const Settings& settings, bool color) {
  if (jobs.empty()) return outcome(false, settings, color) + " no level was found\n";
  std::vector<VerdictRow> verdicts;
  Diagnostics severities;
  for (const Job& job : jobs) {
    if (job.verification) verdicts.push_back({job.input.path, *job.verification});
    for (const Diagnostic& each : job.conversion.diagnostics) {
      severities.push_back({.severity = each.severity});
    }
  }
  const std::size_t delivered = std::ranges::count_if(jobs, &Job::delivered);
  return fmt::format(
      "{}{} {} of {} {}{}{}\n", verdicts.empty() ? "" : verdict_table(verdicts, {color}),
      outcome(delivered == jobs.size(), settings, color), delivered, counted(jobs.size(), "level"),
      settings.check ? "up to date" : "written",
      skipped == 0 ? "" : fmt::format(", {} skipped", counted(skipped, "other file")),
      in_brackets(tally(severities)));
}

}  // namespace fx2dio::tools
