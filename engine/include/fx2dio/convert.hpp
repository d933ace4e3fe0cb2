#pragma once

#include "fx2dio/conversion.hpp"

namespace fx2dio {

/// Translates a scene into the text of another format, or of its own. Writes nothing: pass
/// `Conversion::files` to `save`.
Conversion convert(const Scene& scene, const ConvertOptions& options = {});

}  // namespace fx2dio
