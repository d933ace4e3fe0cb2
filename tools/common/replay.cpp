#include "common/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/diagnostics.hpp"
#include "common/verdict.hpp"
#include "geometry/shapes.hpp"
#include "scene/labels.hpp"
#include "text/json.hpp"

namespace fx2dio::embedded {
extern const std::string_view replay_html;
extern const std::string_view replay_css;
extern const std::string_view replay_stage_js;
extern const std::string_view replay_plot_js;
extern const std::string_view replay_page_js;
}  // namespace fx2dio::embedded

// The data that is written here is described at the top of assets/replay_stage.js.
namespace fx2dio::tools {
namespace {

constexpr auto compact = JsonWriter::Layout::compact;
constexpr std::size_t most_findings = 200;  // of one list; more would only slow the page down

/// A ten-thousandth is finer than any zoom shows, and halves the page.
double rounded(double value) { return std::round(value * 1e4) / 1e4; }

void write_pose(JsonWriter& json, const Pose& pose) {
  json.value(rounded(pose.position.x)).value(rounded(pose.position.y)).value(rounded(pose.angle));
}

void write_shape(JsonWriter& json, const Collider& collider) {
  const Core core(collider.shape);
  json.begin_object(compact).key("points").begin_array(compact);
  for (const Vec2 point : core.points()) json.value(rounded(point.x)).value(rounded(point.y));
  json.end().member("radius", core.radius());
  if (is_line(collider.shape)) json.member("line", true);
  if (collider.surface.sensor) json.member("sensor", true);
  json.end();
}

void write_scene(JsonWriter& json, const Scene& scene) {
  json.begin_object(compact).member("file", position_of(scene.sources, {}).file);
  json.key("bodies").begin_array(compact);
  for (int index = 0; index < std::ssize(scene.bodies); ++index) {
    const Body& body = scene.bodies[index];
    json.begin_object(compact).member("label", body_label(scene, index));
    json.member("fixed", body.type == BodyType::fixed).key("shapes").begin_array(compact);
    if (body.active) {
      for (const Collider& collider : body.colliders) write_shape(json, collider);
    }
    json.end().end();
  }
  json.end().key("pins").begin_array(compact);
  for (const Joint& joint : scene.joints) {
    // These have no anchors to show.
    if (std::holds_alternative<Gear>(joint.kind) || std::holds_alternative<Friction>(joint.kind) ||
        std::holds_alternative<MotorJoint>(joint.kind) ||
        std::holds_alternative<Mouse>(joint.kind)) {
      continue;
    }
    json.begin_object(compact).member("a", joint.body_a).member("b", joint.body_b);
    json.member("anchorA", joint.anchor_a).member("anchorB", joint.anchor_b).end();
  }
  json.end().end();
}

/// A body's poses end with the last moment at which it moved.
void write_take(JsonWriter& json, std::size_t scene, const Recording& recording, Vec2 shift) {
  json.begin_object(compact)
      .member("scene", scene)
      .member("shift", shift)
      .key("poses")
      .begin_array(compact);
  for (std::size_t body = 0; body < recording.poses.front().size(); ++body) {
    std::size_t end = recording.poses.size();
    while (end > 1 && recording.poses[end - 1][body] == recording.poses[end - 2][body]) --end;
    json.begin_array(compact);
    for (std::size_t moment = 0; moment < end; ++moment)
      write_pose(json, recording.poses[moment][body]);
    json.end();
  }
  json.end().end();
}

void write_findings(JsonWriter& json, std::string_view key, std::span<const Finding> findings) {
  json.key(key).begin_array(compact);
  for (const Finding& finding : findings.first(std::min(findings.size(), most_findings))) {
    json.begin_object(compact)
        .member("message", finding.diagnostic.message)
        .member("cause", finding.cause);
    json.key("lines").begin_array(compact);
    for (const Position* position : {&finding.diagnostic.position, &finding.position_b}) {
      if (position->line > 0) json.value(position_text(*position));
    }
    json.end().member("run", finding.run).member("time", finding.time.value_or(0));
    json.key("bodies")
        .list(std::array{finding.body_a, finding.body_b})
        .member("place", finding.place);
    write_findings(json, "knockOns", finding.knock_ons);
    json.member("knockOnCount", finding.knock_ons.size()).end();
  }
  json.end();
}

void write_verdict(JsonWriter& json, const Verification& verification) {
  json.key("verdict").begin_object(compact).member("name", name_of(verification.verdict));
  json.key("stages").begin_array(compact);
  for (const Stage stage : stages) {
    json.begin_object(compact)
        .member("name", name_of(stage))
        .member("outcome", name_of(verification.outcome(stage)));
    json.member("covered", coverage_text(verification, stage)).end();
  }
  json.end().key("doubts").list(verification.doubts);
  write_findings(json, "findings", verification.findings);
  json.member("findingCount", verification.findings.size()).end();
}

/// In JSON a "<" stands only within strings, where an escape keeps it from ending the element.
std::string safe_in_html(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json)
    safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return safe;
}

std::string page_with(JsonWriter& data) {
  return fmt::format(
      fmt::runtime(embedded::replay_html), fmt::arg("style", embedded::replay_css),
      fmt::arg("data", safe_in_html(data.take())), fmt::arg("stage", embedded::replay_stage_js),
      fmt::arg("plot", embedded::replay_plot_js), fmt::arg("page", embedded::replay_page_js));
}

}  // namespace

std::string replay_page(const Scene& scene, const Recording& recording) {
  JsonWriter json;
  write_scene(json.begin_object(compact).key("scenes").begin_array(compact), scene);
  json.end().key("runs").begin_array(compact).begin_object(compact).member("name", "run");
  json.key("times").list(recording.times).key("takes").begin_array(compact);
  write_take(json, 0, recording, {});
  return page_with(json.end().end().end().end());
}

std::string replay_page(const Verification& verification) {
  std::vector<const Scene*> scenes;
  JsonWriter json;
  json.begin_object(compact).key("runs").begin_array(compact);
  for (const ComparedRun& run : verification.runs) {
    json.begin_object(compact).member("name", run.name).key("errors").list(run.errors);
    const auto& longer = std::max(run.recordings[0].times, run.recordings[1].times);
    json.key("times").list(longer).key("takes").begin_array(compact);
    for (const int side : {0, 1}) {
      const std::size_t index = std::ranges::find(scenes, run.scenes[side].get()) - scenes.begin();
      if (index == scenes.size()) scenes.push_back(run.scenes[side].get());
      write_take(json, index, run.recordings[side], side == 0 ? Vec2{} : run.shift);
    }
    json.end().end();
  }
  json.end().key("scenes").begin_array(compact);
  for (const Scene* scene : scenes) write_scene(json, *scene);
  write_verdict(json.end(), verification);
  return page_with(json.end());
}

}  // namespace fx2dio::tools
