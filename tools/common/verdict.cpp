#include "common/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "common/diagnostics.hpp"
#include "common/terminal.hpp"
#include "text/listing.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

constexpr std::size_t shown_of_a_code = 3;
constexpr std::size_t knock_ons_named = 4;

Style style_of(Verdict verdict) {
  if (verdict == Verdict::equivalent) return Style::success;
  return verdict == Verdict::different ? Style::error : Style::warning;
}

Style style_of(Outcome outcome) {
  constexpr std::array styles{Style::success, Style::error, Style::warning, Style::note};
  return styles[static_cast<int>(outcome)];
}

template <class Result>
std::string cell(Result result, int width, bool color) {
  return styled(fmt::format("{:{}}", name_of(result), width), style_of(result), color);
}

std::string remark(std::string_view label, std::string_view text, bool color) {
  return fmt::format("  {} {}\n", styled(label, Style::strong, color), text);
}

std::string lines_text(const Position& a, const Position& b) {
  std::vector<std::string> lines;
  for (const Position* position : {&a, &b}) {
    if (position->line > 0) lines.push_back(position_text(*position));
  }
  return lines.empty() ? "" : fmt::format(" ({})", listing(lines));
}

std::string knock_ons_text(const Finding& finding, const VerdictStyle& style) {
  std::string out;
  std::vector<std::string> names;
  for (const Finding& knock_on : finding.knock_ons) {
    if (style.every_finding)
      out += remark("then:", printable(knock_on.diagnostic.message), style.color);
    names.push_back(printable(knock_on.diagnostic.object));
  }
  if (style.every_finding || names.empty()) return out;
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return remark("also:",
                fmt::format("{}: {}", counted(finding.knock_ons.size(), "knock-on difference"),
                            listing(names, knock_ons_named)),
                style.color);
}

std::string finding_text(const Finding& finding, const VerdictStyle& style) {
  Diagnostic diagnostic = finding.diagnostic;
  const bool only_there = diagnostic.position.line == 0 && finding.position_b.line > 0;
  if (only_there) diagnostic.position = finding.position_b;
  std::string out = diagnostic_text(diagnostic, style.color);
  if (!only_there && finding.position_b.line > 0) {
    out += remark("there:", position_text(finding.position_b), style.color);
    out += excerpt_text(finding.position_b, style.color);
  }
  if (!finding.cause.empty()) {
    out += remark(
        "likely cause:", printable(finding.cause) + lines_text(finding.cause_a, finding.cause_b),
        style.color);
  }
  return out + knock_ons_text(finding, style);
}

std::string structure_coverage(const Verification& verification) {
  const Coverage& coverage = verification.coverage;
  std::string text = fmt::format("{} of {} paired", coverage.paired_bodies,
                                 counted(coverage.bodies, "moving body"));
  if (verification.outcome(Stage::structure) == Outcome::not_run) return text;
  text += fmt::format(", {}, {}", counted(coverage.colliders, "collider"),
                      counted(coverage.joints, "joint"));
  if (coverage.meeting_pairs > 0)
    text += fmt::format(", {} that can meet", counted(coverage.meeting_pairs, "pair"));
  return text;
}

/// The first finding, or else the first doubt.
std::string reason_of(const Verification& verification) {
  if (verification.findings.empty())
    return verification.doubts.empty() ? "" : verification.doubts.front();
  const Finding& first = verification.findings.front();
  return printable(first.cause.empty() ? first.diagnostic.message : first.cause);
}

std::string summary_of(const Verification& verification) {
  if (verification.verdict == Verdict::inconclusive) return reason_of(verification);
  if (verification.verdict == Verdict::different) {
    return fmt::format("{}; the first: {}", counted(verification.findings.size(), "finding"),
                       printable(verification.findings.front().diagnostic.message));
  }
  if (verification.coverage.identical) return "the scenes hold the same physical values";
  return verification.outcome(Stage::structure) == Outcome::not_run
             ? "the scene follows the trace"
             : "no difference beyond the tolerances";
}

}  // namespace

ExitStatus exit_status_of(Verdict verdict) {
  if (verdict == Verdict::equivalent) return ExitStatus::done;
  return verdict == Verdict::different ? ExitStatus::failed : ExitStatus::undecided;
}

Verdict worst_of(Verdict a, Verdict b) {
  return a == Verdict::different || b == Verdict::equivalent ? a : b;
}

std::string coverage_text(const Verification& verification, Stage stage) {
  const Coverage& coverage = verification.coverage;
  if (stage == Stage::structure) return structure_coverage(verification);
  if (coverage.identical) return "no run could tell these scenes apart";
  if (verification.outcome(stage) == Outcome::not_run) return {};
  if (stage == Stage::free_motion) {
    if (coverage.paired_bodies == 0) return "nothing moves";
    return fmt::format("{:g} s, of which {:.0f}% could be judged", coverage.seconds,
                       100 * coverage.free_motion);
  }
  const std::string judged =
      coverage.kicks == 0 ? "" : fmt::format(" ({:.0f}% judged)", 100 * coverage.kicked);
  return fmt::format("{}{}, {}, {}", counted(coverage.kicks, "kick"), judged,
                     counted(coverage.throws, "thrown ball"), counted(coverage.rays, "ray"));
}

std::string findings_text(std::span<const Finding> findings, const VerdictStyle& style) {
  std::map<const Code*, std::size_t> totals;
  for (const Finding& finding : findings) ++totals[finding.diagnostic.code];
  std::map<const Code*, std::size_t> met;
  std::string out;
  for (const Finding& finding : findings) {
    const std::size_t total = totals[finding.diagnostic.code];
    const std::size_t shown = style.every_finding ? total : shown_of_a_code;
    const std::size_t number = ++met[finding.diagnostic.code];
    if (number <= shown) out += finding_text(finding, style);
    if (number == shown && total > shown) {
      out += remark("also:", fmt::format("{} more like this, {} in all", total - shown, total),
                    style.color);
    }
  }
  return out;
}

std::string stages_text(const Verification& verification, const VerdictStyle& style) {
  std::string out;
  for (const Stage stage : stages) {
    const std::string covered = coverage_text(verification, stage);
    out += fmt::format("{:13}{}{}\n", name_of(stage),
                       cell(verification.outcome(stage), covered.empty() ? 1 : 11, style.color),
                       covered);
  }
  if (verification.shift != Vec2{}) {
    out += fmt::format("{:13}a shift of ({:.6g}, {:.6g})\n", "allowed for", verification.shift.x,
                       verification.shift.y);
  }
  if (verification.mass_scale != 1) {
    out += fmt::format("{:13}all masses times {:.4g}\n", "allowed for", verification.mass_scale);
  }
  return out;
}

std::string verdict_text(const Verification& verification, const VerdictStyle& style) {
  return fmt::format("{}{}{}{}: {}\n", findings_text(verification.findings, style),
                     verification.findings.empty() ? "" : "\n", stages_text(verification, style),
                     cell(verification.verdict, 1, style.color), summary_of(verification));
}

std::string verdict_table(std::span<const VerdictRow> rows, const VerdictStyle& style) {
  std::size_t width = 4;
  for (const VerdictRow& row : rows) width = std::max(width, character_count(printable(row.file)));
  std::string out = fmt::format("{:{}}  ", "file", width);
  for (const Stage stage : stages) out += fmt::format("{:13}", name_of(stage));
  out += "verdict\n";

  std::map<Verdict, std::size_t> totals;
  for (const auto& [file, verification] : rows) {
    ++totals[verification.verdict];
    const std::string name = printable(file);
    out += name + std::string(width - character_count(name) + 2, ' ');
    for (const Stage stage : stages) out += cell(verification.outcome(stage), 13, style.color);
    const std::string reason = reason_of(verification);
    out += fmt::format("{}{}\n", cell(verification.verdict, reason.empty() ? 1 : 14, style.color),
                       reason);
  }
  return out + fmt::format("{} equivalent, {} different, {} inconclusive\n",
                           totals[Verdict::equivalent], totals[Verdict::different],
                           totals[Verdict::inconclusive]);
}

}  // namespace fx2dio::tools
