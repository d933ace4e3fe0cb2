#include "convert/job.hpp"

#include "common/verdict.hpp"
#include "diagnostics/codes/input.hpp"
#include "fx2dio/convert.hpp"
#include "io/read.hpp"
#include "layers/apply.hpp"

namespace fx2dio::tools {
namespace {

void append(Diagnostics& all, const Diagnostics& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Git may give a text file either kind of line ending when it checks it out.
bool is_same_text(std::string a, std::string b) {
  std::erase(a, '\r');
  std::erase(b, '\r');
  return a == b;
}

Diagnostics find_stale(std::span<const OutputFile> files) {
  Reporter reporter;
  for (const OutputFile& file : files) {
    Reporter unheard;
    const auto present = read_source(file.path, unheard);
    if (present && is_same_text(present->text(), file.text)) continue;
    reporter.report<codes::stale_output>(reporter.whole_file(file.path),
                                         present ? "out of date" : "missing");
  }
  return reporter.take();
}

Diagnostics save_in_new_folder(std::span<const OutputFile> files) {
  const std::filesystem::path folder = files.front().path.parent_path();
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) return save(files);
  Reporter reporter;
  reporter.report<codes::unwritable_file>(reporter.whole_file(files.front().path), folder.string(),
                                          error.message());
  return reporter.take();
}

/// Judges the text that was written, as its own reader finds it.
void verify_output(Job& job, const Scene& source, const Settings& settings) {
  const std::vector<OutputFile>& files = job.conversion.files;
  const LoadOptions options{settings.convert.to, settings.convert.asset_root};
  const Loaded result = files.size() == 1 ? load_text(files[0].text, files[0].path, options)
                                          : load(files[0].path, options);
  if (!result) return job.fail(exit_status_of(result.status), result.diagnostics);
  job.verification = verify(source, result.scene);
  job.status = exit_status_of(job.verification->verdict);
}

}  // namespace

void Job::fail(ExitStatus outcome, const Diagnostics& problems) {
  status = worst_of(status, outcome);
  append(conversion.diagnostics, problems);
  conversion.files.clear();
}

void translate(Job& job, const Settings& settings) {
  Loaded loaded = load(job.input.path, settings.load);
  job.files_read = {job.input.path};
  const bool only_a_matrix =
      loaded && loaded.format == Format::layers && settings.convert.to != Format::layers;
  job.skipped = is_unrelated(job.input, loaded.status, loaded.diagnostics) ||
                (only_a_matrix && !job.input.named);
  if (job.skipped) return;
  if (!loaded) return job.fail(exit_status_of(loaded.status), loaded.diagnostics);
  for (const auto& file : loaded.scene.sources) job.files_read.emplace_back(file->name());
  job.bodies = loaded.scene.bodies.size();
  job.joints = loaded.scene.joints.size();

  ConvertOptions options = settings.convert;
  options.output = job.output;
  job.conversion = convert(loaded.scene, options);
  Diagnostics& diagnostics = job.conversion.diagnostics;
  diagnostics.insert(diagnostics.begin(), loaded.diagnostics.begin(), loaded.diagnostics.end());
  job.status = exit_status_of(diagnostics, settings.strict);
  if (job.status != ExitStatus::done) return job.fail(job.status, {});

  if (!settings.verify) return;
  if (options.layers) {
    Reporter told_already;
    apply_layers(loaded.scene, *options.layers, told_already);
  }
  job.source = std::move(loaded.scene);
}

void deliver(Job& job, const Settings& settings) {
  if (!job.conversion) return;
  const std::vector<OutputFile>& files = job.conversion.files;
  const Diagnostics problems = settings.check            ? find_stale(files)
                               : settings.create_folders ? save_in_new_folder(files)
                                                         : save(files);
  if (!problems.empty()) {
    return job.fail(settings.check ? ExitStatus::failed : ExitStatus::could_not_run, problems);
  }
  job.delivered = true;
  if (job.source) verify_output(job, *job.source, settings);
  job.source.reset();
}

}  // namespace fx2dio::tools
