#include "support/files.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace fx2dio::testing {

namespace fs = std::filesystem;

fs::path project_path(const fs::path& relative) { return FX2DIO_SOURCE_DIR / relative; }

std::vector<fs::path> project_files(const fs::path& folder, std::string_view ending) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(project_path(folder))) {
    if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string read_text(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "fx2dio-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  root_ = pattern;
  folder_ = root_ / "files";
  fs::create_directory(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path Scratch::write(const fs::path& name, std::string_view text) const {
  fs::path file = folder_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

RunResult Scratch::run(const std::string& command) const {
  const std::string script = fmt::format(
      "export PATH='{}':\"$PATH\" PROJECT='{}'; cd '{}' && {{ {}\n}} </dev/null >../out 2>../err",
      FX2DIO_BIN_DIR, FX2DIO_SOURCE_DIR, folder_.string(), command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(root_ / "out"),
          read_text(root_ / "err")};
}

}  // namespace fx2dio::testing
