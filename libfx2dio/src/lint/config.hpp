#pragma once

#include "fx2dio/lint.hpp"

namespace fx2dio::linting {

/// Gives each finding the severity that the configuration asks for, or removes it.
void apply_config(const LintConfig& config, std::vector<LintFinding>& findings);

}  // namespace fx2dio::linting
