#pragma once

#include "formats/handler.hpp"

// The JSON that the R.U.B.E editor exports, as b2dJson loads it into Box2D.
namespace fx2dio::rube {

bool recognises(const Document& document);
Scene read(const Document& document, ReadContext& context);
std::vector<OutputFile> write(const Scene& scene, WriteContext& context);

}  // namespace fx2dio::rube
