#include "common/batch.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "common/terminal.hpp"
#include "diagnostics/codes/input.hpp"
#include "io/read.hpp"
#include "parallel/parallel_for.hpp"
#include "text/words.hpp"

namespace fx2dio::tools {
namespace {

namespace fs = std::filesystem;

bool may_hold_level(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return ending == ".json" || ending == ".yml" || ending == ".yaml";
}

void search(const fs::path& folder, const fs::path& relative, std::vector<InputFile>& found) {
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error) found.push_back({folder, relative});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name == "node_modules") continue;
    if (entry.is_directory(error) && !entry.is_symlink(error)) {
      search(entry.path(), relative / name, found);
    } else if (entry.is_regular_file(error) && may_hold_level(name)) {
      found.push_back({entry.path(), relative / name});
    }
  }
}

bool has_keys_of_a_level(const fs::path& path) {
  constexpr std::array<std::string_view, 8> signs{
      "\"allowSleep\"", "\"fixture\"", "\"gravity\"", "\"entities\"",
      "\"layers\"",     "entities:",   "scene:",      "# fx2d:"};
  Reporter unheard;
  const auto source = read_source(path, unheard);
  if (!source) return true;
  std::string text = source->text();
  std::erase(text, '\0');  // so that a level in UTF-16 is told so, and not skipped
  return std::ranges::any_of(signs,
                             [&](auto sign) { return text.find(sign) != std::string::npos; });
}

bool stops_parsing(const Diagnostic& diagnostic) {
  const auto* const code = diagnostic.code;
  return code == &codes::syntax_error || code == &codes::not_utf8 ||
         code == &codes::second_document || code == &codes::alias_cycle ||
         code == &codes::limit_exceeded;
}

}  // namespace

std::vector<InputFile> find_inputs(std::span<const fs::path> paths) {
  std::vector<InputFile> found;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    if (path != "-" && fs::is_directory(path, ignored)) {
      search(path, {}, found);
    } else {
      found.push_back({path, path.filename(), true});
    }
  }
  std::set<fs::path> seen;
  std::erase_if(found, [&](const InputFile& file) {
    return !seen.insert(file.path.lexically_normal()).second;
  });
  return found;
}

bool is_unrelated(const InputFile& file, LoadStatus status, const Diagnostics& diagnostics) {
  if (file.named) return false;
  return status == LoadStatus::unrecognised ||
         (std::ranges::any_of(diagnostics, stops_parsing) && !has_keys_of_a_level(file.path));
}

void for_each_in_order(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish) {
  const Progress progress(/*wanted=*/count > 1);
  std::mutex turn;
  std::vector<bool> ready(count);
  std::size_t done = 0;
  std::size_t next = 0;
  const auto show = [&] { progress.show(fmt::format("{} of {} files", done, count)); };
  show();
  parallel_for(count, [&](std::size_t index) {
    work(index);
    const std::scoped_lock lock(turn);
    ready[index] = true;
    progress.hide();
    while (next < count && ready[next]) finish(next++);
    ++done;
    show();
  });
}

}  // namespace fx2dio::tools
