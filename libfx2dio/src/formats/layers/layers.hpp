#pragma once

#include "formats/handler.hpp"

// A file that holds only a layer matrix.
namespace fx2dio::layers {

bool recognises(const Document& document);
/// A scene with no bodies. Its matrix is always set, and is empty when a project has none.
Scene read(const Document& document, ReadContext& context);
/// Gives the scene a matrix that decides its pairs, and says which bodies are on each layer.
void lower(Scene& scene, Lowering& lowering);
std::vector<OutputFile> write(const Scene& scene, WriteContext& context);

}  // namespace fx2dio::layers
