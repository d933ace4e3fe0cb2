#include "verify/accepting.hpp"

#include <algorithm>

namespace fx2dio::tools {
namespace {

BaselineEntry entry_of(const Finding& finding, const std::filesystem::path& file) {
  const Diagnostic& diagnostic = finding.diagnostic;
  return {file,
          std::string(diagnostic.code->name),
          diagnostic.object,
          finding.aspect,
          diagnostic.severity,
          finding.error};
}

std::vector<BaselineEntry> doubts_of(const Verification& verification,
                                     const std::filesystem::path& file) {
  std::vector<BaselineEntry> entries;
  for (const Stage stage : stages) {
    if (verification.outcome(stage) != Outcome::undecided) continue;
    entries.push_back({file, "inconclusive", "", std::string(name_of(stage)), Severity::warning});
  }
  return entries;
}

}  // namespace

std::vector<BaselineEntry> entries_of(const Verification& verification,
                                      const std::filesystem::path& file) {
  std::vector<BaselineEntry> entries = doubts_of(verification, file);
  for (const Finding& finding : verification.findings) {
    entries.push_back(entry_of(finding, file));
    for (const Finding& knock_on : finding.knock_ons) entries.push_back(entry_of(knock_on, file));
  }
  return entries;
}

Acceptance apply(Baseline& baseline, Verification& verification,
                 const std::filesystem::path& file) {
  Acceptance acceptance;
  std::vector<Finding> left;
  for (Finding& finding : verification.findings) {
    const bool accepted = baseline.accept(entry_of(finding, file));
    std::erase_if(finding.knock_ons,
                  [&](const Finding& each) { return baseline.accept(entry_of(each, file)); });
    if (accepted) {
      ++acceptance.accepted;
      std::ranges::move(finding.knock_ons, std::back_inserter(left));
    } else {
      left.push_back(std::move(finding));
    }
  }
  verification.findings = std::move(left);

  for (const BaselineEntry& doubt : doubts_of(verification, file)) {
    if (!baseline.accept(doubt)) acceptance.status = ExitStatus::undecided;
  }
  if (!verification.findings.empty()) acceptance.status = ExitStatus::failed;
  return acceptance;
}

}  // namespace fx2dio::tools
