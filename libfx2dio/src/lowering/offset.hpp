#pragma once

#include "lowering/lowering.hpp"
#include "scene/edit.hpp"

namespace fx2dio {

/// Moves the scene by the offset that the user asked for, for a target that needs none of its own.
inline void apply_offset(Scene& scene, Lowering& lowering) {
  if (!lowering.options.offset) return;
  lowering.report.offset = *lowering.options.offset;
  shift_scene(scene, lowering.report.offset);
}

}  // namespace fx2dio
