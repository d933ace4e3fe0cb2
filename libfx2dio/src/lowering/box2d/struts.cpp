#include "diagnostics/codes/to_box2d.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

/// Of the mass that the strut moves. Lighter links would let Box2D's joints stretch.
constexpr double link_share = 0.05;

/// The lengths at which a distance or rope joint is free; nothing for other joints.
std::optional<Range> free_lengths(const Joint& joint) {
  if (const auto* rope = std::get_if<Rope>(&joint.kind)) {
    return Range{rope->min_length, rope->max_length};
  }
  const auto* rod = std::get_if<Distance>(&joint.kind);
  if (rod == nullptr) return {};
  return rod->slack.value_or(Range{rod->length, rod->length});
}

bool is_driven(const Joint& joint) {
  if (!joint.servo || joint.servo->max_effort == 0) return false;
  return joint.servo->mode != ControlMode::effort || joint.servo->target != 0;
}

/// Adds a light body that is pinned to `body` at `anchor` and faces along `span`.
int add_link(Scene& scene, const Joint& strut, int body, Vec2 anchor, Vec2 span, double mass) {
  const Body& end = scene.bodies[body];
  Joint pin = link_for(strut, body == strut.body_a ? "a" : "b", Revolute{});
  pin.body_a = body;
  pin.anchor_a = anchor;
  pin.body_b = static_cast<int>(scene.bodies.size());
  pin.anchor_b = {};

  Body link{.type = BodyType::dynamic,
            .pose = {to_world(end.pose, anchor), std::atan2(span.y, span.x)},
            .mass = {mass, {}, mass * std::max(dot(span, span), 1.0) / 4},
            .gravity_scale = gravity_share(end)};
  link.name = pin.name;
  link.lineage = pin.lineage;
  link.velocity = velocity_at(end, link.pose.position);
  scene.bodies.push_back(std::move(link));
  scene.joints.push_back(std::move(pin));
  return scene.joints.back().body_b;
}

/// The slider's coordinate is the strut's length, so it takes the range and the motor as they are.
void add_slider(Scene& scene, const Joint& strut, Range lengths, double mass) {
  const Vec2 span = span_of(scene, strut);
  Joint slider =
      link_for(strut, "slider", Prismatic{.limit = {true, lengths.lower, lengths.upper}});
  slider.body_a = add_link(scene, strut, strut.body_a, strut.anchor_a, span, mass);
  slider.body_b = add_link(scene, strut, strut.body_b, strut.anchor_b, span, mass);
  slider.anchor_a = slider.anchor_b = {};
  slider.servo = strut.servo;
  scene.joints.push_back(std::move(slider));
}

void replace_strut(Scene& scene, int index, Range lengths, Reporter& reporter) {
  const Joint strut = scene.joints[index];
  const double yield = inverse_mass_along(scene, strut, normalized(span_of(scene, strut)));
  const double compliance = yield > 0 ? strut.compliance.value_or(0) : 0;
  Joint& joint = scene.joints[index];
  joint.servo.reset();
  joint.compliance.reset();

  if (lengths.lower == lengths.upper && lengths.upper > 0) {
    const auto* rod = std::get_if<Distance>(&strut.kind);
    const Spring own = rod != nullptr ? rod->spring : Spring{};
    joint.kind = Distance{lengths.upper,
                          compliance > 0 ? spring_of(1 / compliance, 0, yield, scene.rules) : own};
    return;
  }
  joint.kind = Rope{lengths.upper};
  if (compliance > 0) reporter.report<codes::compliance_dropped>(joint, joint_label(scene, index));
  if (yield > 0 && (lengths.lower > 0 || is_driven(strut))) {
    reporter.report<codes::strut_linked>(joint, joint_label(scene, index));
    add_slider(scene, strut, lengths, link_share / yield);
  }
}

}  // namespace

void replace_struts(Scene& scene, Lowering& lowering) {
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    const Joint& joint = scene.joints[i];
    const auto* rod = std::get_if<Distance>(&joint.kind);
    const auto* rope = std::get_if<Rope>(&joint.kind);
    const bool needs_more = joint.servo || joint.compliance || (rod != nullptr && rod->slack) ||
                            (rope != nullptr && rope->min_length > 0);
    if (const auto lengths = free_lengths(joint); lengths && needs_more) {
      replace_strut(scene, i, *lengths, lowering.reporter);
    }
  }
}

}  // namespace fx2dio::box2d
