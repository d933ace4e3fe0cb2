#include "convert/plan.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/reporter.hpp"
#include "formats/demi/demi.hpp"
#include "io/real_path.hpp"
#include "text/words.hpp"

namespace fx2dio::tools {
namespace {

namespace fs = std::filesystem;

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative = real_path(path).lexically_relative(real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

fs::path renamed(fs::path path, Format to) {
  const std::string name = path.filename();
  const auto format = format_for_output(path);
  const bool has_usual_ending = format && lower_case(name).ends_with(ending_of(*format));
  const std::string stem = has_usual_ending
                               ? name.substr(0, name.size() - ending_of(*format).size())
                               : path.stem().string();
  // A ReSkate plugin is a folder: its manifest has a fixed name.
  if (to == Format::reskate) path.replace_filename(stem) /= name;
  path.replace_filename(stem + std::string(ending_of(to)));
  // Under this name, any file would be taken for the settings of the scenes below it.
  if (path.filename() == demi::project_file_name) path.replace_filename("demi-project.json");
  return path;
}

class ClashFinder {
 public:
  void add_input(const fs::path& path) {
    if (path != "-") inputs_.insert(real_path(path));
  }

  /// Jobs may share a file that is not their main one, if they agree on its text.
  void add_output(const OutputFile& file, const std::string& maker, bool is_main) {
    std::error_code ignored;
    if (fs::is_other(file.path, ignored)) return;
    const fs::path real = file.path == "-" ? file.path : real_path(file.path);
    const auto [first, is_new] = outputs_.try_emplace(real, Output{&file.text, maker});
    if (inputs_.contains(real)) {
      refuse(file.path, "it is also an input");
    } else if (!is_new && (is_main || *first->second.text != file.text)) {
      refuse(file.path, fmt::format("both {} and {} would go there", first->second.maker, maker));
    }
  }

  void refuse(const fs::path& path, std::string_view why) {
    reporter_.report<codes::unwritable_file>(reporter_.whole_file(path), path.string(), why);
  }
  Diagnostics take() { return reporter_.take(); }

 private:
  struct Output {
    const std::string* text;
    std::string maker;
  };

  std::set<fs::path> inputs_;
  std::map<fs::path, Output> outputs_;
  Reporter reporter_;
};

}  // namespace

std::vector<Job> plan_folder(std::span<const fs::path> paths, const fs::path& folder, Format to) {
  // An output folder inside an input folder holds the last run's results, not more levels.
  const bool holds_only_results =
      std::ranges::none_of(paths, [&](const fs::path& path) { return lies_in(path, folder); });
  std::vector<Job> jobs;
  for (const InputFile& file : find_inputs(paths)) {
    if (holds_only_results && lies_in(file.path, folder)) continue;
    jobs.push_back({file, folder / renamed(file.relative, to)});
  }
  return jobs;
}

Diagnostics find_clashes(std::span<const Job> jobs, const OtherFiles& others) {
  ClashFinder finder;
  if (others.read) finder.add_input(*others.read);
  for (const Job& job : jobs) {
    for (const fs::path& path : job.files_read) finder.add_input(path);
  }
  for (const Job& job : jobs) {
    const std::vector<OutputFile>& files = job.conversion.files;
    for (const OutputFile& file : files) {
      finder.add_output(file, job.input.path, &file == files.data());
    }
  }
  if (others.written) finder.add_output({*others.written}, "the report", /*is_main=*/true);
  return finder.take();
}

}  // namespace fx2dio::tools
