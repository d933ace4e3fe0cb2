#pragma once

#include "verify/differences.hpp"
#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// Judges trials that have been run, and adds their findings, outcomes and coverage.
void add_trials(const Context& context, std::span<const Difference> differences,
                std::vector<Trial> trials, bool keep_runs, Verification& verification);

/// Sets the verdict from the outcomes.
void conclude(Verification& verification);

}  // namespace fx2dio::comparison
