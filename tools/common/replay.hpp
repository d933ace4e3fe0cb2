#pragma once

#include <string>

#include "fx2dio/verify.hpp"

// Self-contained HTML pages that play runs back.
namespace fx2dio::tools {

/// One run of one scene. The recording has a pose for each of the scene's bodies.
std::string replay_page(const Scene& scene, const Recording& recording);

/// Both scenes' runs, with the errors and the findings. It needs `VerifyOptions::keep_runs`.
std::string replay_page(const Verification& verification);

}  // namespace fx2dio::tools
