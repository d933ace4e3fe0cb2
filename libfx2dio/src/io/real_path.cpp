#include "io/real_path.hpp"

namespace fx2dio {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
  constexpr int most_links = 40;  // as many as Linux follows
  std::error_code error;
  fs::path real = fs::absolute(path, error);
  for (int links = 0; links < most_links && !error; ++links) {
    real = fs::weakly_canonical(real, error);
    if (error) break;
    // That leaves a link to a missing file as it is.
    if (std::error_code absent; !fs::is_symlink(real, absent)) return real;
    real = real.parent_path() / fs::read_symlink(real, error);
  }
  return path;
}

}  // namespace fx2dio
