#include "lint/output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/diagnostics.hpp"
#include "lint/severity.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

using Layout = JsonWriter::Layout;

template <class Test>
std::string percent_encoded(std::string_view text, Test needs_escape) {
  std::string out;
  for (const char c : text) {
    out +=
        needs_escape(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return out;
}

std::string plain_path(const std::string& file) {
  return std::filesystem::path(file).lexically_normal().generic_string();
}

std::string uri_of(const std::string& file) {
  const std::string uri = percent_encoded(plain_path(file), [](char c) {
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    return !letter && std::string_view("/-._~").find(c) == std::string_view::npos;
  });
  return uri.starts_with('/') ? "file://" + uri : uri;
}

std::string message_with_cure(const Diagnostic& diagnostic, std::string_view separator) {
  const std::string_view cure = diagnostic.code->cure;
  return printable(diagnostic.message) + (cure.empty() ? "" : fmt::format("{}{}", separator, cure));
}

void write_text(JsonWriter& json, std::string_view key, std::string_view text) {
  json.key(key).begin_object(Layout::one_line).member("text", text).end();
}

void write_artifact(JsonWriter& json, const Position& position) {
  json.key("artifactLocation").begin_object().member("uri", uri_of(position.file)).end();
}

void write_rule(JsonWriter& json, const Code& code) {
  json.begin_object().member("id", code.name);
  write_text(json, "shortDescription", code.name);
  write_text(json, "fullDescription", code.explanation);
  write_text(json, "help", code.cure.empty() ? code.explanation : code.cure);
  json.key("defaultConfiguration").begin_object(Layout::one_line);
  json.member("level", name_of(linting::severity_in_lint(code))).end().end();
}

void write_location(JsonWriter& json, const Diagnostic& diagnostic) {
  const Position& position = diagnostic.position;
  json.key("locations").begin_array(Layout::one_line).begin_object();
  write_artifact(json.key("physicalLocation").begin_object(), position);
  if (position.line > 0) {
    json.key("region").begin_object().member("startLine", position.line);
    json.member("startColumn", position.column).end();
  }
  json.end();
  if (!diagnostic.object.empty()) {
    json.key("logicalLocations").begin_array().begin_object();
    json.member("name", diagnostic.object).end().end();
  }
  json.end().end();
}

void write_fix(JsonWriter& json, const Position& position, const Edit& edit) {
  json.key("fixes").begin_array(Layout::one_line).begin_object();
  write_artifact(json.key("artifactChanges").begin_array().begin_object(), position);
  json.key("replacements").begin_array().begin_object().key("deletedRegion").begin_object();
  json.member("byteOffset", edit.offset).member("byteLength", edit.size).end();
  write_text(json, "insertedContent", edit.text);
  json.end().end().end().end().end().end();
}

}  // namespace

Diagnostics diagnostics_of(std::span<const LintFinding> findings) {
  Diagnostics diagnostics;
  diagnostics.reserve(findings.size());
  for (const LintFinding& finding : findings) diagnostics.push_back(finding.diagnostic);
  return diagnostics;
}

std::string findings_json(std::span<const LintFinding> findings) {
  constexpr int version = 1;
  JsonWriter json;
  write_diagnostics(json.begin_object().member("version", version), diagnostics_of(findings));
  return json.end().take();
}

std::string findings_sarif(std::span<const LintFinding> findings) {
  std::vector<const Code*> rules;
  for (const LintFinding& finding : findings) {
    const Code* code = finding.diagnostic.code;
    if (std::ranges::find(rules, code) == rules.end()) rules.push_back(code);
  }
  JsonWriter json;
  json.begin_object().member("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json.member("version", "2.1.0").key("runs").begin_array().begin_object();
  json.key("tool").begin_object().key("driver").begin_object().member("name", "fx2d-lint");
  json.key("rules").begin_array();
  for (const Code* code : rules) write_rule(json, *code);
  json.end().end().end().member("columnKind", "unicodeCodePoints").key("results").begin_array();
  for (const LintFinding& finding : findings) {
    const Diagnostic& diagnostic = finding.diagnostic;
    json.begin_object().member("ruleId", diagnostic.code->name);
    json.member("ruleIndex", std::ranges::find(rules, diagnostic.code) - rules.begin());
    json.member("level", name_of(diagnostic.severity));
    write_text(json, "message", message_with_cure(diagnostic, ": "));
    write_location(json, diagnostic);
    if (finding.fix) write_fix(json, diagnostic.position, *finding.fix);
    json.end();
  }
  return json.end().end().end().end().take();
}

std::string findings_github(std::span<const LintFinding> findings) {
  const auto ends_message = [](char c) { return c == '%' || c == '\r' || c == '\n'; };
  const auto ends_property = [&](char c) { return ends_message(c) || c == ':' || c == ','; };
  std::string out;
  for (const LintFinding& finding : findings) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const Position& position = diagnostic.position;
    out +=
        fmt::format("::{} file={},",
                    diagnostic.severity == Severity::note ? "notice" : name_of(diagnostic.severity),
                    percent_encoded(printable(plain_path(position.file)), ends_property));
    if (position.line > 0) out += fmt::format("line={},col={},", position.line, position.column);
    out += fmt::format("title={}::{}\n", diagnostic.code->name,
                       percent_encoded(message_with_cure(diagnostic, "\n"), ends_message));
  }
  return out;
}

}  // namespace fx2dio::tools
