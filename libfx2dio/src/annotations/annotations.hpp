#pragma once

#include <optional>
#include <vector>

#include "diagnostics/reporter.hpp"
#include "fx2dio/conversion.hpp"

// Annotations hold what a target's own keys cannot say, so that converting back gives the source.
namespace fx2dio {

/// Rebuilds the scene that `scene` was converted from, with the edits made since, and removes the
/// annotations. A scene that is only being rewritten in its own format is left as it is.
void restore(Scene& scene, const ConvertOptions& options, Reporter& reporter);

/// Gives `lowered` the annotations from which `restore` rebuilds `source`, or none when the options
/// or the target rule them out or nothing would be lost. It relies on lineage alone.
void annotate(Scene& lowered, const Scene& source, const Report& report,
              const ConvertOptions& options);

/// What a body's or a joint's annotation says it was converted from.
struct Origin {
  Lineage lineage;
  std::vector<int> fused;  ///< as `Body::fused`
};

/// Nothing when the object has no annotation that can be read.
std::optional<Origin> origin_of(const Object& object);

}  // namespace fx2dio
