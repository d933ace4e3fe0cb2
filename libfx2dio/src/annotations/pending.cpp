#include "annotations/annotations.hpp"

// Annotations are not written or restored yet. This file goes when they are.
namespace fx2dio {

void restore(Scene& /*scene*/, const ConvertOptions& /*options*/, Reporter& /*reporter*/) {}

void annotate(Scene& /*lowered*/, const Scene& /*source*/, const Report& /*report*/,
              const ConvertOptions& /*options*/) {}

}  // namespace fx2dio
