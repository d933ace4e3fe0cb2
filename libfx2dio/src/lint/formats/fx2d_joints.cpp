#include <algorithm>
#include <cmath>

#include "diagnostics/codes/lint.hpp"
#include "formats/fx2d/conventions.hpp"
#include "lint/formats/fx2d_rules.hpp"
#include "lint/outline.hpp"
#include "scene/labels.hpp"

namespace fx2dio::linting {
namespace {

constexpr double unseen_angle = 0.01;  // rad
/// A motor whose effort is capped shakes instead of diverging; this much in a substep is seen.
constexpr double unseen_shake = 1;  // rad/s or m/s

/// How readily a joint's bodies give way: 1/kg and 1/(kg m²).
struct Yield {
  double shift = 0;
  double turn = 0;
};

/// The angular acceleration that a unit torque gives across a hinge, once the pin has held.
double hinge_response(Yield a, Vec2 arm_a, Yield b, Vec2 arm_b) {
  const Vec2 sweep_a = perpendicular(arm_a);
  const Vec2 sweep_b = perpendicular(arm_b);
  const Vec2 drift = a.turn * sweep_a + b.turn * sweep_b;
  const double shift = a.shift + b.shift;
  const double xx = shift + a.turn * square(sweep_a.x) + b.turn * square(sweep_b.x);
  const double yy = shift + a.turn * square(sweep_a.y) + b.turn * square(sweep_b.y);
  const double xy = a.turn * sweep_a.x * sweep_a.y + b.turn * sweep_b.x * sweep_b.y;
  const double determinant = xx * yy - xy * xy;
  if (determinant <= 0) return drift == Vec2{} ? a.turn + b.turn : 0;
  const double held = yy * square(drift.x) - 2 * xy * drift.x * drift.y + xx * square(drift.y);
  return a.turn + b.turn - held / determinant;
}

/// The gains as a share of the most that an explicit controller can take, by Jury's test on its
/// update over one substep `h`.
double gain_share(const Servo& servo, double response, double h) {
  if (servo.mode == ControlMode::velocity) return response * (servo.p * h + 2 * servo.d) / 2;
  return response * (servo.p * h * h + 2 * servo.d * h) / 4;
}

class JointRules {
 public:
  JointRules(const Context& context, const Quirks& quirks)
      : context_(context),
        scene_(context.scene),
        quirks_(quirks),
        partners_(scene_.bodies.size(), no_index) {
    for (const Joint& joint : scene_.joints) {
      meet(joint.body_a, joint.body_b);
      meet(joint.body_b, joint.body_a);
    }
  }

  void check(int index) {
    index_ = index;
    const Joint& joint = scene_.joints[index];
    node_ = Trail(context_.document, joint.location.offset).object();
    if (const auto* hinge = std::get_if<Revolute>(&joint.kind)) check_limit(hinge->limit);
    if (std::holds_alternative<Prismatic>(joint.kind)) check_angles(joint);
    if (node_["entities_collide"].boolean().value_or(false)) {
      report<codes::no_effect>("entities_collide", "entities_collide");
    }
    if (joint.servo && joint.servo->mode != ControlMode::effort && joint.servo->max_effort > 0) {
      check_motor(joint, *joint.servo);
    }
  }

 private:
  static constexpr int several = -2;

  template <const Code& Row, class... Arguments>
  LintFinding& report(std::string_view key, const Arguments&... arguments) const {
    return context_.findings.report<Row>(subject_under(node_, {key}), joint_label(scene_, index_),
                                         arguments...);
  }

  void meet(int body, int partner) {
    int& known = partners_[body];
    known = known == no_index || known == partner ? partner : several;
  }

  /// Further joints can only stiffen a body, so one that has any counts as immovable.
  Yield yield_of(int index) const {
    const Body& body = scene_.bodies[index];
    return partners_[index] == several ? Yield{} : Yield{inverse_mass(body), inverse_inertia(body)};
  }

  double response_of(const Joint& joint) const {
    const Yield a = yield_of(joint.body_a);
    const Yield b = yield_of(joint.body_b);
    if (std::holds_alternative<Friction>(joint.kind)) return a.turn + b.turn;
    if (!std::holds_alternative<Revolute>(joint.kind)) return a.shift + b.shift;
    return hinge_response(a, rotated(joint.anchor_a, scene_.bodies[joint.body_a].pose.angle), b,
                          rotated(joint.anchor_b, scene_.bodies[joint.body_b].pose.angle));
  }

  void check_limit(const Limit& limit) const {
    if (!quirks_.hinge_limits_reversed || !limit.enabled || limit.lower > limit.upper) return;
    report<codes::hinge_limit>(fx2d::is_reachable({true, limit.lower, pi}) ? "angle_min"
                                                                           : "angle_max");
  }

  void check_angles(const Joint& joint) const {
    const double gap = std::abs(wrapped_angle(scene_.bodies[joint.body_b].pose.angle -
                                              scene_.bodies[joint.body_a].pose.angle));
    if (gap > unseen_angle) report<codes::slider_snaps>("type", gap).size = gap;
  }

  void check_motor(const Joint& joint, const Servo& servo) const {
    const auto stated = [&](std::string_view key) { return static_cast<bool>(node_[key]); };
    const bool pin_or_slider = std::holds_alternative<Revolute>(joint.kind) ||
                               std::holds_alternative<Prismatic>(joint.kind);
    const bool meant = stated("control_mode") || stated("target") || stated("pid") ||
                       servo.max_effort != unlimited;
    if (pin_or_slider && !meant) {
      report<codes::default_motor>("control_mode");
      return;
    }
    const double h = 1 / (scene_.rules.steps_per_second * scene_.rules.substeps);
    const double response = response_of(joint);
    if (!(servo.max_effort * response * h > unseen_shake)) return;
    if (std::min({servo.p, servo.i, servo.d}) < 0) {
      report<codes::unstable_gain>("pid", "a negative gain, which drives it from its target");
    } else if (const double share = gain_share(servo, response, h); share > 1) {
      report<codes::unstable_gain>(
          "pid", fmt::format("gains {:.3g} times as high as its bodies can take", share))
          .size = share;
    }
  }

  const Context& context_;
  const Scene& scene_;
  const Quirks& quirks_;
  std::vector<int> partners_;  // the one body that each is jointed to, or `several`
  int index_ = no_index;
  Node node_;
};

}  // namespace

void check_fx2d_joints(const Context& context, const Quirks& quirks) {
  JointRules rules(context, quirks);
  for (std::size_t i = 0; i < context.scene.joints.size(); ++i) rules.check(i);
}

}  // namespace fx2dio::linting
