#include "common/diagnostics.hpp"
#include "common/terminal.hpp"
#include "convert/options.hpp"
#include "convert/plan.hpp"
#include "convert/report.hpp"
#include "convert/summary.hpp"

namespace fx2dio::tools {
namespace {

DiagnosticStyle style_of(const Arguments& arguments) {
  DiagnosticStyle style{.color = errors_have_color()};
  if (arguments.has("verbose")) style.errors_shown = style.others_shown = DiagnosticStyle::all;
  return style;
}

std::vector<Job> jobs_of(const Arguments& arguments, Format to) {
  const auto& paths = arguments.paths();
  if (const auto folder = arguments.text("out-dir")) return plan_folder(paths, *folder, to);
  return {{.input = {.path = paths[0], .named = true}, .output = paths[1]}};
}

/// Prints the problems of a step that the whole run depends on.
ExitStatus stop_at(const Diagnostics& problems) {
  print_diagnostics(problems);
  return problems.empty() ? ExitStatus::done : ExitStatus::could_not_run;
}

ExitStatus convert_files(const Arguments& arguments, const Settings& settings) {
  const DiagnosticStyle style = style_of(arguments);
  const bool many = arguments.has("out-dir");
  const auto report_path = settings.check ? std::nullopt : arguments.text("report");
  std::vector<Job> jobs = jobs_of(arguments, settings.convert.to);

  // Only a translation tells which files are levels and what each writes, so all come first.
  for_each_in_order(
      jobs.size(), [&](std::size_t i) { translate(jobs[i], settings); }, [](std::size_t) {});
  const Diagnostics clashes = find_clashes(jobs, {arguments.text("layers"), report_path});
  if (!clashes.empty()) return stop_at(clashes);
  const std::size_t skipped = std::erase_if(jobs, [](const Job& job) { return job.skipped; });

  ExitStatus status = jobs.empty() ? ExitStatus::could_not_run : ExitStatus::done;
  for_each_in_order(
      jobs.size(), [&](std::size_t i) { deliver(jobs[i], settings); },
      [&](std::size_t i) {
        print_error(diagnostics_text(jobs[i].conversion.diagnostics, style));
        status = worst_of(status, jobs[i].status);
      });
  if (report_path) {
    const Format to = settings.convert.to;
    const OutputFile report{*report_path,
                            many ? report_of_folder(jobs, to) : report_of_file(jobs[0], to)};
    status = worst_of(status, stop_at(save({&report, 1})));
  }
  print_error(many ? summary_of_folder(jobs, skipped, settings, style.color)
                   : summary_of_file(jobs[0], settings, style.color));
  return status;
}

ExitStatus run(const Arguments& arguments) {
  Settings settings = settings_of(arguments);
  if (const auto path = arguments.text("layers")) {
    Loaded matrix = load(*path, {.format = Format::layers});
    print_diagnostics(matrix.diagnostics);
    const ExitStatus status = worst_of(exit_status_of(matrix.status),
                                       exit_status_of(matrix.diagnostics, settings.strict));
    if (status != ExitStatus::done) return status;
    settings.convert.layers = std::move(matrix.scene.layers);
  }
  return convert_files(arguments, settings);
}

}  // namespace
}  // namespace fx2dio::tools

int main(int argc, char** argv) {
  using namespace fx2dio::tools;
  return run_program(convert_program(), argc, argv, run);
}
