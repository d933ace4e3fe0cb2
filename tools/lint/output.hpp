#pragma once

#include <span>
#include <string>

#include "fx2dio/lint.hpp"

// Findings, and the table of codes, for programs and people to read.
namespace fx2dio::tools {

Diagnostics diagnostics_of(std::span<const LintFinding> findings);

std::string findings_json(std::span<const LintFinding> findings);
/// SARIF 2.1.0, for code scanning and editors.
std::string findings_sarif(std::span<const LintFinding> findings);
/// GitHub Actions' workflow commands, which it shows as annotations.
std::string findings_github(std::span<const LintFinding> findings);

std::string explanation_text(const Code& code);
/// Every code, as the Markdown of docs/rules.md.
std::string rules_page();

}  // namespace fx2dio::tools
