#pragma once

#include <vector>

#include "lint/rule_set.hpp"

namespace fx2dio::linting {

inline bool is(const LintFinding& finding, const Code& code) {
  return finding.diagnostic.code == &code;
}

/// Whether it points into this document, and not into another file that the document names.
bool lies_in(const Document& document, const LintFinding& finding);

/// One finding for each mistake, from what the reader or a rule saw and what the schema did. Where
/// both saw it the former decides, since it knows what the engine does about it.
std::vector<LintFinding> one_per_mistake(const Document& document, const RuleSet& rules,
                                         std::vector<LintFinding> seen,
                                         std::vector<LintFinding> faults);

/// Where a rule has said what the engine does with a joint, the reader's doubt adds nothing.
void drop_explained_ambiguity(std::vector<LintFinding>& findings);

}  // namespace fx2dio::linting
