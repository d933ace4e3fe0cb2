#include "lint/mistakes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "diagnostics/codes/fx2d.hpp"
#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/lint.hpp"
#include "lint/edits.hpp"
#include "lint/outline.hpp"

namespace fx2dio::linting {
namespace {

Trail trail_of(const Document& document, const LintFinding& finding) {
  return {document, finding.diagnostic.position.offset};
}

std::uint32_t start_of(Node node) { return node.key_location().offset; }

/// Of the very same finding, the schema has the better words: it knows what each value is for and
/// where each key belongs.
void improve(LintFinding& twin, const LintFinding& fault) {
  if (is(twin, *fault.diagnostic.code) &&
      (is(twin, codes::unknown_key) || is(twin, codes::wrong_type))) {
    twin = fault;
  } else if (!twin.fix) {
    twin.fix = fault.fix;
  }
}

void merge_faults(const Document& document, const RuleSet& rules,
                  std::vector<LintFinding>& findings, std::vector<LintFinding> faults) {
  std::set<std::uint32_t> members;
  std::map<std::uint32_t, std::size_t> by_offset;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!lies_in(document, findings[i])) continue;
    members.insert(start_of(trail_of(document, findings[i]).member()));
    by_offset.emplace(findings[i].diagnostic.position.offset, i);
  }
  for (LintFinding& fault : faults) {
    const Trail trail = trail_of(document, fault);
    if (const auto twin = by_offset.find(fault.diagnostic.position.offset);
        twin != by_offset.end()) {
      improve(findings[twin->second], fault);
    } else if (!members.contains(start_of(trail.member()))) {
      if (rules.review != nullptr && !trail.nodes().empty()) {
        rules.review(document, trail.nodes().back(), fault);
      }
      findings.push_back(std::move(fault));
    }
  }
}

/// A key that is lost to a slip or a merge key is not reported again as missing.
void drop_consequences(const Document& document, std::vector<LintFinding>& findings) {
  std::map<std::uint32_t, std::vector<std::string>> lost_keys;  // by the map that lacks them
  bool lost_at_top = false;
  for (const LintFinding& finding : findings) {
    const bool slip =
        is(finding, codes::unknown_key) && finding.diagnostic.severity == Severity::error;
    if (!(slip || is(finding, codes::merge_key)) || !lies_in(document, finding)) continue;
    const Trail trail = trail_of(document, finding);
    lost_at_top |= trail.nodes().size() == 1;
    auto& keys = lost_keys[trail.nodes().size() > 1 ? start_of(trail.parent()) : Location::nowhere];
    if (slip && finding.fix && finding.fix->size > 0) keys.push_back(finding.fix->text);
  }
  std::erase_if(findings, [&](const LintFinding& finding) {
    if (lost_keys.empty() || !lies_in(document, finding)) return false;
    if (is(finding, codes::unknown_key) || is(finding, codes::merge_key)) return false;
    if (lost_at_top && is(finding, codes::dangling_joint)) return true;
    const std::uint32_t offset = finding.diagnostic.position.offset;
    const bool at_top = lost_at_top && offset == start_of(document.root());
    const auto lost = lost_keys.find(at_top ? Location::nowhere : offset);
    if (lost == lost_keys.end()) return false;
    return is(finding, codes::missing_key) ||
           std::ranges::any_of(lost->second, [&](const std::string& key) {
             return finding.diagnostic.message.find(key) != std::string::npos;
           });
  });
}

void add_fix(const Document& document, LintFinding& finding) {
  const bool merge = is(finding, codes::merge_key);
  if (!(merge || is(finding, codes::repeated_key)) || !lies_in(document, finding)) return;
  const Trail trail = trail_of(document, finding);
  if (trail.parent().size() > largest_mended_map) return;
  finding.fix = (merge ? expand_merge : remove_repeat)(document, trail.parent(), trail.member());
}

}  // namespace

bool lies_in(const Document& document, const LintFinding& finding) {
  return finding.diagnostic.position.file == document.source().name();
}

std::vector<LintFinding> one_per_mistake(const Document& document, const RuleSet& rules,
                                         std::vector<LintFinding> seen,
                                         std::vector<LintFinding> faults) {
  if (!faults.empty()) merge_faults(document, rules, seen, std::move(faults));
  drop_consequences(document, seen);
  for (LintFinding& finding : seen) add_fix(document, finding);
  return seen;
}

void drop_explained_ambiguity(std::vector<LintFinding>& findings) {
  std::set<std::string> explained;
  for (const LintFinding& finding : findings) {
    if (is(finding, codes::hinge_limit) || is(finding, codes::newer_joint)) {
      explained.insert(finding.diagnostic.object);
    }
  }
  std::erase_if(findings, [&](const LintFinding& finding) {
    return (is(finding, codes::ambiguous_reading) || is(finding, codes::not_portable)) &&
           explained.contains(finding.diagnostic.object);
  });
}

}  // namespace fx2dio::linting
