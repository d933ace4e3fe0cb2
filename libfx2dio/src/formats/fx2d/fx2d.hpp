#pragma once

#include "formats/handler.hpp"

// Fx2D's scene YAML, under each of the readings in reading.hpp.
namespace fx2dio::fx2d {

/// The NAME of a comment `# fx2d: reading=NAME` that comes before the first key.
std::optional<std::string_view> header_of(const Document& document);

bool recognises(const Document& document);
Scene read(const Document& document, ReadContext& context);
std::vector<OutputFile> write(const Scene& scene, WriteContext& context);

}  // namespace fx2dio::fx2d
