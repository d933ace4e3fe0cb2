#pragma once

#include "diagnostics/reporter.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio {

/// For a target in which offsets turn with their body: warns if in the source this body's do not.
void report_swung_offset(const Scene& scene, int body, Reporter& reporter);

}  // namespace fx2dio
