#pragma once

#include "formats/handler.hpp"

// Fx2D's scene YAML, under each of the readings in reading.hpp.
namespace fx2dio::fx2d {

bool recognises(const Document& document);
Scene read(const Document& document, ReadContext& context);

}  // namespace fx2dio::fx2d
