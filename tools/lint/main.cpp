#include "common/terminal.hpp"
#include "lint/output.hpp"
#include "lint/run.hpp"
#include "lint/silence.hpp"

namespace fx2dio::tools {
namespace {

Program program() {
  return {
      .name = "fx2d-lint",
      .summary = "find what physics engines refuse, drop or misread in a level",
      .usages = {"PATH... [options]", "--explain CODE", "--list-rules"},
      .description =
          "Checks each level against its schema and against what its engine does with it. An "
          "error is something that the engine refuses or drops, and a warning is very likely a "
          "mistake. A folder is searched for levels, and its other JSON and YAML files are "
          "skipped. The path - is standard input.\n"
          "Severities and ignores come from the nearest .fx2d-lint.yml at or above each file. In "
          "YAML, the comment \"# fx2d-lint: ignore CODE\" silences one place.",
      .options = {from_option(),
                  {"format",
                   "FORM",
                   "print findings in this form (default: text)",
                   {"text", "json", "sarif", "github"}},
                  {"strict", "", "fail on warnings too"},
                  {"fix", "", "mend in place what has one right answer"},
                  {"baseline", "FILE", "report only what is new or worse than in this baseline"},
                  {"write-baseline", "FILE", "accept all that is found now, in this baseline"},
                  {"config", "FILE", "use this configuration for every file"},
                  {"no-config", "", "use no configuration file"},
                  asset_root_option(),
                  {"skip-unrelated", "", "skip named files too when they are not levels"},
                  {"all", "", "print every finding as text, without folding repeats"},
                  {"explain", "CODE", "print what a code means, and its cure"},
                  {"list-rules", "", "print every code, as Markdown"}},
      .examples = {{"check every level in a folder", "fx2d-lint levels"},
                   {"mend misspelt keys and the like", "fx2d-lint levels --fix"},
                   {"accept today's findings", "fx2d-lint levels --write-baseline accepted.json"},
                   {"annotate a pull request with the new ones",
                    "fx2d-lint levels --strict --baseline accepted.json --format github"}},
      .exit_statuses =
          "0 when there is no error; 1 when there is one, or --strict met a warning; 2 when it "
          "could not run, or found no level."};
}

ExitStatus explain(const std::string& name) {
  linting::Findings unknown({});
  const Code* code = linting::code_named(name, {}, unknown);
  if (code == nullptr) throw UsageError(unknown.take().front().diagnostic.message);
  print(explanation_text(*code));
  return ExitStatus::done;
}

ExitStatus run(const Arguments& arguments) {
  if (const auto code = arguments.text("explain")) return explain(*code);
  if (!arguments.has("list-rules")) return lint_paths(arguments);
  print(rules_page());
  return ExitStatus::done;
}

}  // namespace
}  // namespace fx2dio::tools

int main(int argc, char** argv) {
  return fx2dio::tools::run_program(fx2dio::tools::program(), argc, argv, fx2dio::tools::run);
}
