#include "common/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "common/terminal.hpp"
#include "text/listing.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

Style style_of(Severity severity) {
  if (severity == Severity::error) return Style::error;
  return severity == Severity::warning ? Style::warning : Style::note;
}

/// The bytes that the first `count` characters take.
std::size_t bytes_of(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    if (character_count(text.substr(end, 1)) == 1 && count-- == 0) break;
  }
  return end;
}

std::string remark(std::string_view label, std::string_view text, bool color) {
  return fmt::format("  {} {}\n", styled(label, Style::strong, color), text);
}

}  // namespace

std::string position_text(const Position& position) {
  const std::string file = printable(position.file);
  return position.line == 0 ? file : fmt::format("{}:{}:{}", file, position.line, position.column);
}

std::string excerpt_text(const Position& position, bool color) {
  std::string line = position.excerpt;
  std::ranges::replace(line, '\t', ' ');
  const std::size_t indent = line.find_first_not_of(' ');
  if (position.line == 0 || indent == std::string::npos) return {};
  const std::size_t column = bytes_of(line, position.caret);
  const std::size_t start = std::min(indent, column);
  const std::string before = printable(line.substr(start, column - start));
  return fmt::format("{:>6} | {}{}\n{:>6} | {:{}}{}\n", position.line, before,
                     printable(line.substr(column)), "", "", character_count(before),
                     styled("^", Style::success, color));
}

std::string diagnostic_text(const Diagnostic& diagnostic, bool color) {
  const std::string place = position_text(diagnostic.position);
  std::string out = place.empty() ? "" : styled(place + ':', Style::strong, color) + ' ';
  out += fmt::format("{} {} [{}]\n",
                     styled(fmt::format("{}:", name_of(diagnostic.severity)),
                            style_of(diagnostic.severity), color),
                     printable(diagnostic.message), diagnostic.code->name);
  // A note about a JSON object as a whole would show nothing but its opening brace.
  const bool says_nothing =
      diagnostic.severity == Severity::note &&
      diagnostic.position.excerpt.find_first_not_of(" \t{") == std::string::npos;
  if (!says_nothing) out += excerpt_text(diagnostic.position, color);
  if (!diagnostic.code->cure.empty()) out += remark("help:", diagnostic.code->cure, color);
  return out;
}

std::string diagnostics_text(const Diagnostics& diagnostics, const DiagnosticStyle& style) {
  struct Kind {
    std::size_t total = 0;
    std::size_t met = 0;
  };
  std::map<std::tuple<std::string_view, std::string_view, Severity>, Kind> kinds;
  const auto kind_of = [&](const Diagnostic& each) -> Kind& {
    return kinds[{each.position.file, each.code->name, each.severity}];
  };
  for (const Diagnostic& each : diagnostics) ++kind_of(each).total;

  std::string out;
  for (const Diagnostic& each : diagnostics) {
    Kind& kind = kind_of(each);
    const std::size_t shown =
        each.severity == Severity::error ? style.errors_shown : style.others_shown;
    if (++kind.met > shown) continue;
    out += diagnostic_text(each, style.color);
    if (kind.met == shown && kind.total > shown) {
      out += remark(
          "also:", fmt::format("{} more like this, {} in all", kind.total - shown, kind.total),
          style.color);
    }
  }
  return out;
}

void print_diagnostics(const Diagnostics& diagnostics) {
  print_error(diagnostics_text(diagnostics, {.color = errors_have_color()}));
}

std::string tally(const Diagnostics& diagnostics) {
  std::string out;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const std::size_t count = count_of(diagnostics, severity);
    if (count > 0) out += (out.empty() ? "" : ", ") + counted(count, name_of(severity));
  }
  return out;
}

void write_position(JsonWriter& json, const Position& position) {
  json.member("file", position.file)
      .member("line", position.line)
      .member("column", position.column);
}

void write_diagnostics(JsonWriter& json, const Diagnostics& diagnostics) {
  json.key("diagnostics").begin_array();
  for (const Diagnostic& each : diagnostics) {
    write_position(json.begin_object(JsonWriter::Layout::one_line), each.position);
    json.member("severity", name_of(each.severity));
    json.member("code", each.code->name).member("message", each.message);
    if (!each.object.empty()) json.member("object", each.object);
    json.end();
  }
  json.end();
}

}  // namespace fx2dio::tools
