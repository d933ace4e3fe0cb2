#pragma once

#include <optional>
#include <string_view>

#include "fx2dio/format.hpp"

namespace fx2dio::testing {

/// Carries any text through the reader, the linter, every writer and a few steps of the solver.
/// Throws when an error has no file, or when a converted level does not load again.
void exercise(std::string_view text, std::optional<Format> format = {});

}  // namespace fx2dio::testing
