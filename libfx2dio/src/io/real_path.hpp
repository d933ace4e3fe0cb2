#pragma once

#include <filesystem>

namespace fx2dio {

/// One name for a file, whichever links lead to it and whether or not it exists yet. A path that
/// cannot be followed comes back as it is, so that using it tells why.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace fx2dio
