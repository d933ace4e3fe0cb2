#pragma once

#include <string>
#include <string_view>

#include "fx2dio/conversion.hpp"
#include "fx2dio/io.hpp"

namespace fx2dio::testing {

/// "3:7 wrong-type" for each diagnostic, with "; " between them.
std::string places_of(const Diagnostics& diagnostics);

/// Throws when the text does not load.
Scene scene_from(std::string text, std::optional<Format> format = {});
/// The main file's text, without a search. Throws when it cannot be converted.
std::string converted_text(const Scene& scene, Format to);

/// A field of boxes and balls, every tenth hinged to the one before, laid out as the R.U.B.E editor
/// lays out its exports.
std::string large_rube_level(int bodies);
/// The same kind of level, as people type it for Fx2D.
std::string large_fx2d_level(int bodies);

}  // namespace fx2dio::testing
