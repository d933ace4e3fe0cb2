#include <fmt/core.h>

#include <algorithm>

#include "lint/output.hpp"
#include "lint/severity.hpp"

namespace fx2dio::tools {
namespace {

constexpr std::string_view introduction = R"(# Rules

Every code that the programs report, in alphabetical order. [Linting](linting.md) says how to change
a severity or silence a finding, and `fx2d-lint --explain CODE` prints one entry. Most codes that
the linter can report have a faulty and a clean scene in `corpus/rules/`.

This page is generated: `fx2d-lint --list-rules > docs/rules.md`.
)";

/// The message with "..." for each of its arguments.
std::string outline_of(std::string_view message) {
  std::string out;
  for (std::size_t at = 0; at < message.size(); ++at) {
    const std::string_view rest = message.substr(at);
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      out += message[at++];
    } else if (rest.starts_with('{')) {
      if (!out.ends_with("...")) out += "...";
      at = message.find('}', at);
    } else {
      out += message[at];
    }
  }
  return out;
}

std::string severity_of(const Code& code) {
  if (!linting::concerns_lint(code))
    return fmt::format("{}, but not in fx2d-lint", name_of(code.severity));
  const Severity in_lint = linting::severity_in_lint(code);
  if (in_lint == code.severity) return std::string(name_of(in_lint));
  return fmt::format("{} in fx2d-lint, {} elsewhere", name_of(in_lint), name_of(code.severity));
}

std::string as_markdown(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view("\\`*<>[]").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

}  // namespace

std::string explanation_text(const Code& code) {
  return fmt::format("{} ({})\n\n  {}\n\n{}\n{}", code.name, severity_of(code),
                     outline_of(code.message), code.explanation,
                     code.cure.empty() ? "" : fmt::format("\nhelp: {}\n", code.cure));
}

std::string rules_page() {
  std::vector<const Code*> codes(all_codes().begin(), all_codes().end());
  std::ranges::sort(codes, {}, &Code::name);
  std::string page(introduction);
  for (const Code* code : codes) {
    page += fmt::format("\n## {}\n\n{}\n\n- Severity: {}\n- Message: {}\n", code->name,
                        as_markdown(code->explanation), severity_of(*code),
                        as_markdown(outline_of(code->message)));
    if (!code->cure.empty()) page += fmt::format("- Cure: {}\n", as_markdown(code->cure));
  }
  return page;
}

}  // namespace fx2dio::tools
