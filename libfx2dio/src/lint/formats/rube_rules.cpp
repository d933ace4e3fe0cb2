#include <algorithm>
#include <array>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/lint.hpp"
#include "document/values.hpp"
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

void check_damping(const Context& context, const Body& body) {
  if (std::min(body.linear_damping, body.angular_damping) >= 0) return;
  const Node node = Trail(context.document, body.location.offset).object();
  const Node damping = node[body.linear_damping < 0 ? "linearDamping" : "angularDamping"];
  context.findings.report<codes::out_of_range>(damping.location(), label_of(damping), "0 or more",
                                               describe(damping));
}

void check_velocity(const Context& context, const Body& body, int index) {
  const bool shifts = body.velocity != Vec2{};
  if (body.type != BodyType::fixed || (!shifts && body.angular_velocity == 0)) return;
  context.findings.report<codes::static_velocity>(
      subject_at(context.document, body, {shifts ? "linearVelocity" : "angularVelocity"}),
      body_label(context.scene, index));
}

void check_wheel_axis(const Context& context, const Joint& joint, int index) {
  constexpr double typed_to_two_digits = 0.01;  // as in (0.71, 0.71)
  const auto* wheel = std::get_if<Wheel>(&joint.kind);
  if (wheel == nullptr || wheel->axis == Vec2{}) return;
  const double size = length(wheel->axis);
  if (std::abs(size - 1) <= typed_to_two_digits) return;
  context.findings
      .report<codes::scaled_axis>(subject_at(context.document, joint, {"localAxisA"}),
                                  joint_label(context.scene, index), size)
      .size = std::max(size, 1 / size);
}

/// Whether three vertices are left once Box2D 2.3.1 has merged those that are close.
bool survives_merging(const Polygon& polygon) {
  constexpr double merged_within = 0.05;  // m
  std::array<Vec2, 2> kept{};
  std::size_t count = 0;
  for (const Vec2 vertex : polygon.vertices) {
    const auto is_close = [&](Vec2 other) { return distance(vertex, other) < merged_within; };
    if (std::any_of(kept.begin(), kept.begin() + count, is_close)) continue;
    if (count == kept.size()) return true;
    kept[count++] = vertex;
  }
  return false;
}

void check_polygons(const Context& context, const Body& body, int index) {
  for (const Collider& collider : body.colliders) {
    const auto* polygon = std::get_if<Polygon>(&collider.shape);
    if (polygon == nullptr || survives_merging(*polygon)) continue;
    context.findings.report<codes::tiny_polygon>(collider, body_label(context.scene, index));
  }
}

/// The editor leaves the key out for a body that is meant to sleep, but hardly for every body.
void check_sleep(const Context& context) {
  const Body* sleeper = nullptr;
  for (const Body& body : context.scene.bodies) {
    if (body.type == BodyType::fixed) continue;
    if (body.awake || Trail(context.document, body.location.offset).object()["awake"]) return;
    if (sleeper == nullptr) sleeper = &body;
  }
  if (sleeper != nullptr && context.whole) context.findings.report<codes::nothing_awake>(*sleeper);
}

/// b2dJson takes the integer 0 for a vector, and stops on 0.0.
void check_zero_vectors(const Context& context, Node parent) {
  constexpr auto vector_keys = std::to_array<std::string_view>(
      {"gravity",      "position",      "linearVelocity", "massData-center", "center",
       "vertex0",      "vertex1",       "vertex2",        "vertex3",         "prevVertex",
       "nextVertex",   "anchorA",       "anchorB",        "localAxisA",      "localAxis1",
       "linearOffset", "groundAnchorA", "groundAnchorB",  "target",          "vec2"});
  for (const Node node : parent) {
    if (node.size() > 0) {
      if (node.key() != "object") check_zero_vectors(context, node);
    } else if (!node.is_json_integer() && node.number() == 0.0 &&
               std::ranges::count(vector_keys, node.key()) > 0) {
      context.findings
          .report<codes::wrong_type>(node.location(), label_of(node),
                                     R"({"x": ..., "y": ...} or the whole number 0)", "0.0")
          .fix = replace_number(context.document, node, "0");
    }
  }
}

/// b2dJson reads filters as signed numbers, and stops on 4294967295 where it takes -1.
void check_filters(const Context& context, Node fixture) {
  constexpr std::int64_t values_of_32_bits = std::int64_t{1} << 32;
  for (const auto* key : {"filter-categoryBits", "filter-maskBits", "filter-groupIndex"}) {
    const Node node = fixture[key];
    const double bits = node.number().value_or(0);
    if (2 * bits < values_of_32_bits || bits >= values_of_32_bits) continue;
    const std::string same = std::to_string(static_cast<std::int64_t>(bits) - values_of_32_bits);
    context.findings
        .report<codes::unsigned_filter>(node.location(), label_of(node), describe(node), same)
        .fix = replace_number(context.document, node, same);
  }
}

void check_document(const Context& context) {
  if (context.document.syntax() != Syntax::json) return;
  if (const std::uint32_t mark = context.document.source().content_start(); mark > 0) {
    context.findings.report<codes::byte_order_mark>(Location{mark}).fix = Edit{0, mark, ""};
  }
  check_zero_vectors(context, context.document.root());
  for (const Node body : context.document.root()["body"]) {
    for (const Node fixture : body["fixture"]) check_filters(context, fixture);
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
    const Body& body = context.scene.bodies[i];
    check_mass(context, body, i);
    check_damping(context, body);
    check_velocity(context, body, i);
    check_polygons(context, body, i);
  }
  for (std::size_t i = 0; i < context.scene.joints.size(); ++i) {
    check_wheel_axis(context, context.scene.joints[i], i);
  }
  check_sleep(context);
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
          .check_document = check_document,
          .check_scene = check_scene};
}

}  // namespace fx2dio::linting
