#pragma once

#include <utility>
#include <vector>

#include "diagnostics/reporter.hpp"
#include "fx2dio/lint.hpp"

namespace fx2dio::linting {

/// Collects diagnostics together with what only the linter knows of them. Unlike a
/// `Reporter` it keeps any number, since their severities are not yet settled.
class Findings {
 public:
  explicit Findings(Sources sources) : sources_(std::move(sources)) {}

  /// The result takes a fix or a size, and is good until the next report.
  template <const Code& Row, class... Arguments>
  LintFinding& report(Subject subject, const Arguments&... arguments) {
    return findings_.emplace_back(
        LintFinding{{&Row, Row.severity, fmt::format(Row.message, arguments...),
                     position_of(sources_, subject.location), std::string(subject.object)}});
  }

  std::vector<LintFinding> take() { return std::exchange(findings_, {}); }

 private:
  Sources sources_;
  std::vector<LintFinding> findings_;
};

}  // namespace fx2dio::linting
