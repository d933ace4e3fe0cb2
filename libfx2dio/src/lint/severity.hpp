#pragma once

#include "fx2dio/diagnostic.hpp"

namespace fx2dio::linting {

/// A reader only warns of what conversion can survive. To the linter, it is an error all the same
/// when the engine drops it or stops on it.
constexpr Severity severity_in_lint(const Code& code) {
  for (const std::string_view name : {"repeated-key", "merge-key", "too-many-entities",
                                      "too-many-vertices", "inertia-too-small"}) {
    if (code.name == name) return Severity::error;
  }
  return code.severity;
}

}  // namespace fx2dio::linting
