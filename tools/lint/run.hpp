#pragma once

#include "common/command_line.hpp"

namespace fx2dio::tools {

/// Lints the paths, prints the findings, and saves any fixes and baseline.
ExitStatus lint_paths(const Arguments& arguments);

}  // namespace fx2dio::tools
