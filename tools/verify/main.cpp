#include <fmt/core.h>

#include <utility>

#include "common/diagnostics.hpp"
#include "common/overwriting.hpp"
#include "common/replay.hpp"
#include "common/terminal.hpp"
#include "common/verdict.hpp"
#include "text/listing.hpp"
#include "verify/accepting.hpp"
#include "verify/operands.hpp"
#include "verify/report.hpp"

namespace fx2dio::tools {
namespace {

constexpr Range allowed_seconds{0.05, 3600};

Program program() {
  return {
      .name = "fx2d-verify",
      .summary = "say whether two scenes behave the same, where they part, and why",
      .usages = {"A B [options]", "SCENE TRACE [options]"},
      .description =
          "Runs each scene as its own engine would, and compares their structure, their free "
          "motion and their answers to kicks, thrown balls and rays. Names, order and a shift do "
          "not matter. In findings, \"here\" is A and \"there\" is B.\n"
          "In place of B it takes a trace that a real engine printed, and compares free motion.",
      .options = {{"seconds", "S", "how long to follow free motion (default 2, or a whole trace)"},
                  {"format", "F", "how to print the result (default text)", {"text", "json"}},
                  {"all", "", "print every finding and knock-on"},
                  {"html", "FILE", "write a page that plays both runs"},
                  {"baseline", "FILE", "fail only on findings that are new or worse than these"},
                  {"write-baseline", "FILE", "accept the present findings by writing them here"},
                  {"position-tolerance", "M", "in metres, scaled with the scene (default 0.05)"},
                  {"angle-tolerance", "RAD", "in radians (default 0.1)"},
                  {"travel-tolerance", "SHARE",
                   "of a body's path and turning, added to those two (default 0.1)"},
                  {"value-tolerance", "SHARE", "of a mass, size, speed or setting (default 0.05)"},
                  {"material-tolerance", "SHARE", "of a friction or restitution (default 0.15)"},
                  {"seed", "N", "of the kicks, throws and rays (default 1)"},
                  {"from-a", "F", "read A in this format", format_names(readable_formats())},
                  {"from-b", "F", "read B in this format", format_names(readable_formats())},
                  asset_root_option(),
                  scene_option()},
      .examples = {{"Check a conversion", "fx2d-verify level.json level.yml"},
                   {"Watch where they part", "fx2d-verify level.json level.yml --html replay.html"},
                   {"Check against a real engine", "fx2d-verify level.json recorded.csv"},
                   {"Gate a build on new differences",
                    "fx2d-verify level.json level.yml --baseline accepted.json"}},
      .exit_statuses =
          "0 if the scenes are equivalent, or every finding is in the baseline. 1 if they differ, "
          "or a file has errors. 2 if it could not run. 3 if it could not decide."};
}

VerifyOptions options_of(const Arguments& arguments) {
  VerifyOptions options{.keep_runs = arguments.has("html")};
  const auto read = [&](std::string_view name, double& value, double least, double most) {
    value = arguments.number(name, least, most).value_or(value);
  };
  read("seconds", options.seconds, allowed_seconds.lower, allowed_seconds.upper);
  Tolerances& tolerances = options.tolerances;
  read("position-tolerance", tolerances.position, 1e-6, 1e6);
  read("angle-tolerance", tolerances.angle, 1e-6, pi);
  read("travel-tolerance", tolerances.travel, 0, 1);
  read("value-tolerance", tolerances.value, 1e-6, 1);
  read("material-tolerance", tolerances.material, 1e-6, 1);
  options.seed =
      arguments.integer("seed", 0, std::numeric_limits<int>::max()).value_or(options.seed);
  return options;
}

void refuse_clashes(const Arguments& arguments, const Scene& a, const Scene& b) {
  if (arguments.text("html") == "-" && arguments.text("write-baseline") == "-") {
    throw UsageError("only one of --html and --write-baseline can have standard output");
  }
  refuse_overwriting(arguments, "html", {&a, &b}, {"baseline", "write-baseline"});
  refuse_overwriting(arguments, "write-baseline", {&a, &b});
}

ExitStatus refuse(const Arguments& arguments, const Diagnostics& problems, ExitStatus status) {
  if (arguments.text("format") == "json") {
    JsonWriter json;
    write_diagnostics(json.begin_object(), problems);
    print(json.end().take());
  } else {
    print_diagnostics(problems);
  }
  return status;
}

std::string result_text(const Arguments& arguments, const Verification& verification,
                        const std::optional<Acceptance>& acceptance) {
  const VerdictStyle style{output_has_color(), arguments.has("all")};
  if (!acceptance || verification.verdict == Verdict::equivalent)
    return verdict_text(verification, style);
  return fmt::format("{}{}{}: {} in the baseline, {} new or worse\n",
                     findings_text(verification.findings, style), stages_text(verification, style),
                     name_of(verification.verdict), counted(acceptance->accepted, "finding"),
                     verification.findings.size());
}

/// Writes the page and the baseline, where they were asked for. Returns the errors.
Diagnostics write_files(const Arguments& arguments, const Verification& verification,
                        const std::filesystem::path& subject) {
  Diagnostics problems;
  if (const auto path = arguments.text("write-baseline")) {
    const auto file =
        Baseline::updated(*path, {&subject, 1}, entries_of(verification, subject), problems);
    if (file) problems = save({&*file, 1});
  }
  if (const auto path = arguments.text("html"); path && problems.empty()) {
    const OutputFile page{*path, replay_page(verification)};
    problems = save({&page, 1});
  }
  return problems;
}

ExitStatus run(const Arguments& arguments) {
  VerifyOptions options = options_of(arguments);
  const auto [a, b] = read_operands(arguments);
  refuse_clashes(arguments, a.scene, b.scene);
  Diagnostics problems = a.diagnostics;
  problems.insert(problems.end(), b.diagnostics.begin(), b.diagnostics.end());
  if (a.status != LoadStatus::loaded || b.status != LoadStatus::loaded) {
    const bool unreadable =
        a.status == LoadStatus::unreadable || b.status == LoadStatus::unreadable;
    return refuse(arguments, problems, unreadable ? ExitStatus::could_not_run : ExitStatus::failed);
  }
  // A warning may say that a file was not read as its author meant.
  std::erase_if(problems, [](const Diagnostic& each) { return each.severity == Severity::note; });
  print_diagnostics(std::exchange(problems, {}));

  std::optional<Baseline> baseline;
  if (const auto path = arguments.text("baseline")) {
    baseline = Baseline::read(*path, problems);
    if (!baseline) return refuse(arguments, problems, ExitStatus::could_not_run);
  }

  if (b.trace && !arguments.has("seconds")) options.seconds = allowed_seconds.upper;
  Verification verification =
      b.trace ? verify(a.scene, *b.trace, b.name, options) : verify(a.scene, b.scene, options);
  problems = write_files(arguments, verification, b.name);
  if (!problems.empty()) return refuse(arguments, problems, ExitStatus::could_not_run);

  std::optional<Acceptance> acceptance;
  if (baseline) acceptance = apply(*baseline, verification, b.name);
  const std::string result =
      arguments.text("format") == "json"
          ? json_report(verification, options.tolerances,
                        acceptance ? std::optional(acceptance->accepted) : std::nullopt)
          : result_text(arguments, verification, acceptance);
  const bool output_taken =
      arguments.text("html") == "-" || arguments.text("write-baseline") == "-";
  (output_taken ? print_error : print)(result);
  if (arguments.has("write-baseline")) return ExitStatus::done;
  return acceptance ? acceptance->status : exit_status_of(verification.verdict);
}

}  // namespace
}  // namespace fx2dio::tools

int main(int argc, char** argv) {
  return fx2dio::tools::run_program(fx2dio::tools::program(), argc, argv, fx2dio::tools::run);
}
