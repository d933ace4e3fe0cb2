#pragma once

#include "fx2dio/io.hpp"

namespace fx2dio::tools {

enum class ExitStatus {
  done = 0,
  failed = 1,         ///< the input has errors, the scenes differ, or --strict met a warning
  could_not_run = 2,  ///< usage, a missing file or a failed write
  undecided = 3,      ///< fx2d-verify could not tell
};

/// What a run over several files ends with.
constexpr ExitStatus worst_of(ExitStatus a, ExitStatus b) {
  for (const ExitStatus status :
       {ExitStatus::could_not_run, ExitStatus::failed, ExitStatus::undecided}) {
    if (a == status || b == status) return status;
  }
  return ExitStatus::done;
}

constexpr ExitStatus exit_status_of(LoadStatus status) {
  if (status == LoadStatus::unreadable) return ExitStatus::could_not_run;
  return status == LoadStatus::loaded ? ExitStatus::done : ExitStatus::failed;
}

inline ExitStatus exit_status_of(const Diagnostics& diagnostics, bool strict) {
  const bool fails =
      has_errors(diagnostics) || (strict && count_of(diagnostics, Severity::warning) > 0);
  return fails ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace fx2dio::tools
