#pragma once

namespace fx2dio::tools {

enum class ExitStatus {
  done = 0,
  failed = 1,         ///< the input has errors, the scenes differ, or --strict met a warning
  could_not_run = 2,  ///< usage, a missing file or a failed write
  undecided = 3,      ///< fx2d-verify could not tell
};

}  // namespace fx2dio::tools
