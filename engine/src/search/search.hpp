#pragma once

#include "formats/handler.hpp"
#include "search/choices.hpp"

namespace fx2dio::search {

/// Finds, by simulation, the choices under which the lowered scene best follows `source`. The
/// result depends on the inputs alone, and the work is bounded in proportion to `options.effort`.
Choices best_choices(const Scene& source, const FormatHandler& target,
                     const ConvertOptions& options, MergedOutlines& outlines);

}  // namespace fx2dio::search
