#pragma once

#include "common/baseline.hpp"
#include "common/exit_status.hpp"
#include "fx2dio/verify.hpp"

// Findings and baselines. They are filed under B, since one source may have several conversions.
namespace fx2dio::tools {

/// Every finding and knock-on, and each stage that could not decide.
std::vector<BaselineEntry> entries_of(const Verification& verification,
                                      const std::filesystem::path& file);

struct Acceptance {
  std::size_t accepted = 0;
  ExitStatus status = ExitStatus::done;  ///< for what is left
};

/// Takes the accepted findings out of the verification. Its verdict stays as it is.
Acceptance apply(Baseline& baseline, Verification& verification, const std::filesystem::path& file);

}  // namespace fx2dio::tools
