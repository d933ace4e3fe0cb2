#include <algorithm>

#include "lowering/fx2d/linkage.hpp"

namespace fx2dio::to_fx2d {
namespace {

enum class SliderStop { cushioned, bare };
constexpr std::array<std::string_view, 2> stop_kinds{"cushioned", "bare"};
constexpr Topic stop_topic{"slider limit", Topic::About::joint, stop_kinds};

constexpr double cushion_depth = 0.1;  // m

}  // namespace

// Fx2D turns the correction at a limit into speed, which throws back whatever rides the slider.
std::vector<Servo> Linkage::slider_stops(Range range, double bearable,
                                         const std::optional<Servo>& motor) const {
  if (context_.native() || context_.crowded || range.upper - range.lower < linear_play) return {};
  if (motor && stalled_effort(*motor) > unnoticed_gap * stop_stiffness(bearable, soft_stop))
    return {};
  if (context_.choose(stop_topic, source_.lineage.source, SliderStop::cushioned) ==
      SliderStop::bare)
    return {};
  return stop_servos(range, bearable, soft_stop);
}

// Fx2D pushes a slider's two entities at their origins, and turns neither. That is right only when
// the axis joins the origins, so the sliding is done by a link that starts at A's origin.
int Linkage::add_carriage(Vec2 toward, double carried_mass) {
  const Body& parent = rig_.body(a_);
  if (inverse_inertia(parent) == 0) {
    const int carriage =
        rig_.split_off_link("carriage", b_, toward, 3 * link_share_ * carried_mass, 0);
    rig_.scene().bodies[carriage].angular_velocity = rig_.body(a_).angular_velocity;
    return carriage;
  }
  const double mass = link_share_ * std::min(parent.mass.mass, 4 * carried_mass);
  const double inertia =
      std::min(1.5 * link_share_ * parent.mass.inertia,
               4 * mass * (square(distance(toward, parent.pose.position)) + 0.01));
  return rig_.split_off_link("carriage", a_, parent.pose.position, mass, inertia);
}

void Linkage::build(const Prismatic& kind) {
  keep_colliding();
  const Vec2 axis = normalized(kind.axis);
  const double start = dot(on_b_ - on_a_, axis);
  report_gap(cross(axis, on_b_ - on_a_), "m");
  report_gap(wrapped_angle(kind.reference_angle), "rad");

  const Range range = range_of(kind.limit, start, linear_play);
  const Limit limit = kind.limit.enabled ? Limit{true, range.lower, range.upper} : Limit{};
  std::optional<Servo> servo = source_.servo;
  const bool driven = kind.motor.enabled && kind.motor.max_effort > 0;
  if (driven) emulated("a slider with a PID motor");
  const auto add_slider = [&](int parent, int child, Vec2 along, double bearable) {
    if (driven) {
      servo = drive(kind.motor, bearable, limit.enabled);
      // Fx2D counts the sweep of a spinning parent as sliding.
      const Body& base = rig_.body(parent);
      if (inverse_inertia(base) == 0) {
        servo->target +=
            base.angular_velocity * cross(rig_.origin(child) - base.pose.position, along);
      }
    }
    const auto stops = limit.enabled ? slider_stops(range, bearable, servo) : std::vector<Servo>{};
    if (stops.empty()) return rig_.slider(parent, child, along, limit, servo);
    const Limit beyond{true, range.lower - cushion_depth, range.upper + cushion_depth};
    if (servo) rig_.slider(parent, child, along, beyond, servo);
    for (const Servo& stop : stops) rig_.slider(parent, child, along, beyond, stop);
    emulated("a slider whose limits are cushioned by two opposed motors");
  };

  const double bearable = 1 / (inverse_mass(rig_.body(a_)) + inverse_mass(rig_.body(b_)) + 1e-9);
  const bool in_line = std::abs(cross(axis, rig_.origin(b_) - rig_.origin(a_))) < 1e-3;
  const bool pushes = limit.enabled || driven;
  if (context_.native() || in_line || !pushes || inverse_inertia(rig_.body(a_)) == 0) {
    add_slider(a_, b_, kind.axis == Vec2{} ? kind.axis : axis, bearable);
  } else if (inverse_inertia(rig_.body(b_)) == 0) {
    add_slider(b_, a_, -axis, bearable);
  } else {
    const int carriage = add_carriage(rig_.origin(b_), rig_.body(b_).mass.mass);
    add_slider(a_, carriage, axis, motor_mass(0, rig_.body(carriage).mass.mass));
    rig_.weld(carriage, b_);
    emulated("a slider on a carriage, in line with its parent's origin");
  }
}

void Linkage::build(const Wheel& kind) {
  const std::optional<Servo> motor = turning_motor(kind.motor);
  const Vec2 axis = normalized(kind.axis);
  report_gap(cross(axis, on_b_ - on_a_), "m");

  const double wheel_mass = inverse_mass(rig_.body(b_)) > 0
                                ? rig_.body(b_).mass.mass
                                : std::max(rig_.body(a_).mass.mass, 1e-3);
  const int carriage = add_carriage(on_b_, wheel_mass);
  if (kind.spring.frequency > 0) {
    // Box2D 2.3 takes the axis at its stated length, which scales the spring.
    const double scale = length(kind.axis);
    const Spring spring{scale * kind.spring.frequency, scale * kind.spring.damping_ratio};
    const Stiffness stiffness = stiffness_of(spring, spring_mass(axis, on_b_),
                                             motor_mass(0, rig_.body(carriage).mass.mass));
    for (const Servo& servo : spring_servos(stiffness, dot(on_a_ - on_b_, axis))) {
      rig_.slider(a_, carriage, axis, {}, servo);
    }
  } else {
    rig_.slider(a_, carriage, axis);
  }
  rig_.pin(carriage, b_, on_b_);
  if (motor) {
    // The torque bypasses the light carriage.
    keep_colliding();
    rig_.slack(a_, b_, turning_motor(kind.motor));
  }
  emulated("a sprung slider with a hinge on it");
}

}  // namespace fx2dio::to_fx2d
