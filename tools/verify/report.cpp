#include "verify/report.hpp"

#include "common/diagnostics.hpp"
#include "text/json.hpp"

namespace fx2dio::tools {
namespace {

constexpr int version = 1;
constexpr auto one_line = JsonWriter::Layout::one_line;

void write_side(JsonWriter& json, std::string_view key, const Position& position,
                int body = no_index) {
  write_position(json.key(key).begin_object(one_line), position);
  if (body != no_index) json.member("body", body);
  json.end();
}

void write_findings(JsonWriter& json, std::string_view key, std::span<const Finding> findings) {
  json.key(key).begin_array();
  for (const Finding& finding : findings) {
    const Diagnostic& diagnostic = finding.diagnostic;
    json.begin_object()
        .member("code", diagnostic.code->name)
        .member("stage", name_of(finding.stage));
    json.member("object", diagnostic.object).member("message", diagnostic.message);
    if (finding.time) json.member("time", *finding.time);
    if (finding.error > 0) json.member("error", finding.error).member("unit", finding.unit);
    json.member("place", finding.place);
    write_side(json, "a", diagnostic.position, finding.body_a);
    write_side(json, "b", finding.position_b, finding.body_b);
    if (!finding.cause.empty()) {
      json.key("cause").begin_object().member("message", finding.cause);
      if (finding.cause_a.line > 0) write_side(json, "a", finding.cause_a);
      if (finding.cause_b.line > 0) write_side(json, "b", finding.cause_b);
      json.end();
    }
    if (!finding.knock_ons.empty()) write_findings(json, "knock_ons", finding.knock_ons);
    json.end();
  }
  json.end();
}

void write_coverage(JsonWriter& json, const Coverage& coverage) {
  json.key("coverage").begin_object().member("identical", coverage.identical);
  json.member("bodies", coverage.bodies).member("paired_bodies", coverage.paired_bodies);
  json.member("colliders", coverage.colliders).member("joints", coverage.joints);
  json.member("meeting_pairs", coverage.meeting_pairs).member("seconds", coverage.seconds);
  json.member("free_motion", coverage.free_motion).member("kicked", coverage.kicked);
  json.member("kicks", coverage.kicks)
      .member("throws", coverage.throws)
      .member("rays", coverage.rays)
      .end();
}

}  // namespace

std::string json_report(const Verification& verification, const Tolerances& tolerances,
                        std::optional<std::size_t> accepted) {
  JsonWriter json;
  json.begin_object().member("version", version).member("verdict", name_of(verification.verdict));
  json.key("stages").begin_object(one_line);
  for (const Stage stage : stages)
    json.member(name_of(stage), name_of(verification.outcome(stage)));
  json.end().member("shift", verification.shift).member("mass_scale", verification.mass_scale);
  json.key("tolerances").begin_object(one_line).member("position", tolerances.position);
  json.member("angle", tolerances.angle).member("travel", tolerances.travel);
  json.member("value", tolerances.value).member("material", tolerances.material).end();
  write_coverage(json, verification.coverage);
  json.key("doubts").list(verification.doubts);
  if (accepted) json.member("accepted", *accepted);
  write_findings(json, "findings", verification.findings);
  return json.end().take();
}

}  // namespace fx2dio::tools
