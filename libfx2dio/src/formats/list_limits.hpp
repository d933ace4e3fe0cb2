#pragma once

#include <array>

#include "document/document.hpp"
#include "scene/limits.hpp"

namespace fx2dio {

/// The lists that hold a level's objects and vertices. They are counted while the text is parsed,
/// before its format is known, so that nothing is built from one that is too long.
inline constexpr auto level_list_limits = std::to_array<ListLimit>({
    // R.U.B.E
    {"body", limits::bodies, "the number of bodies"},
    {"image", limits::bodies, "the number of images"},
    {"joint", limits::joints, "the number of joints"},
    {"x", limits::vertices_per_shape, "the number of vertices of a shape"},
    // Fx2D
    {"entities", limits::bodies, "the number of entities"},
    {"joints", limits::joints, "the number of joints"},
    {"polygon", limits::vertices_per_shape, "the number of vertices of a shape"},
    {"chain", limits::vertices_per_shape, "the number of vertices of a shape"},
});

}  // namespace fx2dio
