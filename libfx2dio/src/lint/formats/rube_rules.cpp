#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/lint.hpp"
#include "geometry/mass.hpp"
#include "lint/edits.hpp"
#include "lint/outline.hpp"
#include "lint/pictures.hpp"
#include "lint/rule_set.hpp"
#include "scene/labels.hpp"

namespace fx2dio::embedded {
extern const std::string_view rube_schema;
}

namespace fx2dio::linting {
namespace {

/// The editor's own sums agree to a few parts in a million.
constexpr double mass_tolerance = 0.05;

void check_mass(const Context& context, const Body& body, int index) {
  if (body.type != BodyType::dynamic) return;
  const MassProperties summed = mass_of_colliders(body);
  if (summed.mass <= 0) return;
  const double ratio = std::max(body.mass.mass / summed.mass, summed.mass / body.mass.mass);
  if (ratio > 1 + mass_tolerance) {
    context.findings
        .report<codes::mass_mismatch>(subject_at(context.document, body, {"massData-mass"}),
                                      body_label(context.scene, index), "a mass", body.mass.mass,
                                      "kg", summed.mass)
        .size = ratio;
  } else if (body.mass.inertia == 0 && !body.fixed_rotation &&
             !Trail(context.document, body.location.offset).object()["massData-I"]) {
    context.findings.report<codes::mass_mismatch>(body, body_label(context.scene, index),
                                                  "an inertia", 0.0, "kg m²", summed.inertia);
  }
}

/// Many games keep their pictures elsewhere and look them up by name, so a picture is only missed
/// when another of the level's is where the level says.
void check_images(const Context& context) {
  Pictures pictures(context);
  const auto& images = context.scene.images;
  if (std::ranges::none_of(images, [&](const Image& each) { return pictures.exists(each.file); })) {
    return;
  }
  for (const Image& image : images) {
    pictures.require(image.file, subject_at(context.document, image, {"file"}));
  }
}

/// b2dJson takes a null for an absent key and a whole number for a flag, but garbles lower-case
/// hex.
void review(const Document& document, Node node, LintFinding& fault) {
  if (fault.diagnostic.code != &codes::wrong_type) return;
  if (node.is_null() || node.is_json_integer()) fault.diagnostic.severity = Severity::warning;
  constexpr std::size_t hex_digits = 8;
  const std::string_view text = node.text().value_or("");
  if (text.size() != hex_digits ||
      text.find_first_not_of("0123456789ABCDEFabcdef") != std::string_view::npos)
    return;
  std::string upper(text);
  for (char& digit : upper) digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
  if (upper != text) fault.fix = replace_word(document, node.location(), text, upper);
}

void check_scene(const Context& context) {
  for (std::size_t i = 0; i < context.scene.bodies.size(); ++i) {
    check_mass(context, context.scene.bodies[i], i);
  }
  check_images(context);
  check_physics(context, {.position = {"position"},
                          .limits = {"lowerLimit", "upperLimit"},
                          .axis = {"localAxisA", "localAxis1"},
                          .anchor = {"anchorA", "anchorB"},
                          .mass = {"massData-mass"}});
}

}  // namespace

RuleSet rube_rules() {
  return {.schema = [](const Document&) { return embedded::rube_schema; },
          .review = review,
          .check_scene = check_scene};
}

}  // namespace fx2dio::linting
