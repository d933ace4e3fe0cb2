#pragma once

#include <span>
#include <string>

#include "common/exit_status.hpp"
#include "fx2dio/verify.hpp"

// A verification as people read it.
namespace fx2dio::tools {

ExitStatus exit_status_of(Verdict verdict);
/// The worst of several: any that differ, else any that is inconclusive.
Verdict worst_of(Verdict a, Verdict b);

struct VerdictStyle {
  bool color = false;
  bool every_finding = false;  ///< otherwise long lists are cut short
};

/// The findings, what each stage covered, and last a line with the verdict.
std::string verdict_text(const Verification& verification, const VerdictStyle& style = {});

/// The first two parts of `verdict_text`.
std::string findings_text(std::span<const Finding> findings, const VerdictStyle& style);
std::string stages_text(const Verification& verification, const VerdictStyle& style);

/// What a stage looked at, such as "3 bodies for 2 s, 100% of it judged".
std::string coverage_text(const Verification& verification, Stage stage);

struct VerdictRow {
  std::string file;
  Verification verification;
};

/// A line for each file with its stages, its verdict and the first reason, and last the totals.
std::string verdict_table(std::span<const VerdictRow> rows, const VerdictStyle& style = {});

}  // namespace fx2dio::tools
