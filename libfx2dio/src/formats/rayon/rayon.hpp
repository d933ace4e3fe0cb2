#pragma once

#include "formats/handler.hpp"

namespace fx2dio::rayon {

// The loader drops whatever is past these.
inline constexpr std::size_t max_materials = 100;
inline constexpr std::size_t max_objects = 1000;

bool recognises(const Document& document);
/// One fixed body for each object that the plane z = 0 cuts.
Scene read(const Document& document, ReadContext& context);
/// Leaves each body with the visuals to draw: plain shapes, each filled with a colour.
void lower(Scene& scene, Lowering& lowering);
std::vector<OutputFile> write(const Scene& scene, WriteContext& context);

}  // namespace fx2dio::rayon
