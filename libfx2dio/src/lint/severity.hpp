#pragma once

#include "fx2dio/diagnostic.hpp"

namespace fx2dio::linting {

/// A reader only warns of what conversion can survive. To the linter, it is an error all the same
/// when the engine drops it or stops on it.
constexpr Severity severity_in_lint(const Code& code) {
  for (const std::string_view name :
       {"repeated-key", "merge-key", "too-many-entities", "too-many-vertices", "inertia-too-small",
        "demi-unknown-name"}) {
    if (code.name == name) return Severity::error;
  }
  return code.severity;
}

/// False for what a reader says only of what a conversion would leave behind.
constexpr bool concerns_lint(const Code& code) {
  return code.name != "rayon-not-sliced" && code.name != "demi-not-physics";
}

}  // namespace fx2dio::linting
