#pragma once

#include <map>
#include <set>

#include "lint/findings.hpp"
#include "lint/outline.hpp"

namespace fx2dio::linting {

/// The `# fx2d-lint: ignore CODE, CODE` comments of a YAML file. Each covers its own line, or the
/// next one if it stands alone, and all that is nested under a key on that line.
class Silence {
 public:
  /// Reports the comments that it cannot follow.
  Silence(const Document& document, Findings& findings);

  bool covers(const Diagnostic& diagnostic, const Trail& trail) const;

 private:
  struct Line {
    std::size_t end = 0;
    std::set<const Code*> codes;
  };

  bool covers(const Code* code, std::size_t offset) const;

  std::map<std::size_t, Line> lines_;  // by where they start
};

/// Null, after a report at `where`, when no code has that name.
const Code* code_named(std::string_view name, Location where, Findings& findings);

}  // namespace fx2dio::linting
