#pragma once

#include <utility>
#include <vector>

#include "diagnostics/reporter.hpp"
#include "fx2dio/lint.hpp"

namespace fx2dio::linting {

/// Collects diagnostics together with what only the linter knows of them.
class Findings {
 public:
  explicit Findings(Sources sources) : reporter_(std::move(sources)) {}

  /// The result takes a fix or a size, and is good until the next report.
  template <const Code& Row, class... Arguments>
  LintFinding& report(Subject subject, const Arguments&... arguments) {
    reporter_.report<Row>(subject, arguments...);
    return findings_.emplace_back(LintFinding{std::move(reporter_.take().back())});
  }

  std::vector<LintFinding> take() { return std::exchange(findings_, {}); }

 private:
  Reporter reporter_;
  std::vector<LintFinding> findings_;
};

}  // namespace fx2dio::linting
