#include "lint/formats/fx2d_rules.hpp"

#include "diagnostics/codes/lint.hpp"
#include "formats/fx2d/fx2d.hpp"
#include "formats/fx2d/reading.hpp"
#include "lint/outline.hpp"
#include "lint/pictures.hpp"

namespace fx2dio::embedded {
extern const std::string_view fx2d_schema;
}

namespace fx2dio::linting {
namespace {

/// A file that nothing ties to a reading is read by the manual, but may well be run by 85fa718.
bool states_reading(const Context& context) {
  return context.options.format.value_or(Format::fx2d) != Format::fx2d ||
         fx2d::header_of(context.document);
}

void check_document(const Context& context) {
  if (states_reading(context)) return;
  for (const Node joint : context.document.root()["joints"]) {
    const std::string_view type = joint["type"].text().value_or("");
    if (type != "distance" && type != "rope") continue;
    context.findings.report<codes::newer_joint>(subject_under(joint, {"type"}), joint.key(), type);
  }
}

void check_pictures(const Context& context) {
  Pictures pictures(context);
  const auto path_of = [](const std::optional<Paint>& paint) {
    return paint ? std::get_if<std::string>(&*paint) : nullptr;
  };
  if (const std::string* path = path_of(context.scene.background)) {
    pictures.require(*path, context.document.root()["scene"]["background"].key_location());
  }
  for (const Body& body : context.scene.bodies) {
    for (const Visual& visual : body.visuals) {
      const std::string* path = path_of(visual.fill);
      if (path != nullptr) pictures.require(*path, subject_at(context.document, body, {"texture"}));
    }
  }
}

void check_scene(const Context& context) {
  Quirks quirks = context.scene.rules.quirks;
  if (!states_reading(context)) {
    quirks.hinge_limits_reversed = fx2d::engine_quirks.hinge_limits_reversed;
    quirks.normals_follow_origins = fx2d::engine_quirks.normals_follow_origins;
  }
  check_fx2d_entities(context, quirks);
  check_fx2d_joints(context, quirks);
  check_fx2d_chains(context);
  check_pictures(context);
  check_physics(context, {.position = {"pose"},
                          .sensor = {"sensor"},
                          .limits = {"angle_min", "angle_max", "position_min", "position_max"},
                          .axis = {"axis"},
                          .mass = {"mass"}});
}

}  // namespace

RuleSet fx2d_rules() {
  return {.schema = [](const Document&) { return embedded::fx2d_schema; },
          .check_document = check_document,
          .check_scene = check_scene};
}

}  // namespace fx2dio::linting
