#include <algorithm>
#include <iterator>

#include "formats/fx2d/conventions.hpp"
#include "lowering/fx2d/linkage.hpp"

namespace fx2dio::to_fx2d {
namespace {

enum class Stop { motors, firm_motors, strut };
constexpr std::array<std::string_view, 3> stops{"opposed motors", "firm opposed motors", "strut"};
constexpr Topic stop_topic{"hinge limit", Topic::About::joint, stops};

enum class Drive { proportional, integrating };
constexpr std::array<std::string_view, 2> drives{"proportional", "integrating"};
constexpr Topic drive_topic{"motor", Topic::About::joint, drives};

/// Fx2D wraps a motor's error to half a turn, and a stop needs some of that to work in.
constexpr double widest_motor_stop = pi - 0.35;
constexpr double widest_strut_stop = 2 * pi - 0.4;

/// A spring that removes an error gently, as Box2D does, by being far overdamped.
Stiffness easing(double bearable) {
  constexpr double seconds = 0.1;
  const double damping = stable_gain(bearable);
  return {damping / seconds, damping};
}

}  // namespace

// A proportional motor slips under load. An integrating one does not, but it makes up lost ground
// later. That does little harm where limits keep it short, or in a motor that is slow and too
// strong to fall behind.
Servo Linkage::drive(const Motor& motor, double bearable, bool limited) const {
  constexpr double catch_up = 0.05;  // share of the lag, in each substep
  constexpr double slow = 2;         // rad/s or m/s
  constexpr double notable_slip = 0.5;
  Servo servo = speed_servo(motor.speed, bearable / substep, motor.max_effort);
  const double speed = std::abs(motor.speed);
  const bool hauls = speed <= slow && motor.max_effort > notable_slip * speed * servo.p;
  const Drive usual = (speed == 0 ? limited : hauls) ? Drive::integrating : Drive::proportional;
  if (context_.choose(drive_topic, source_.lineage.source, usual) == Drive::integrating) {
    servo.i = catch_up * servo.p / substep;
  }
  return servo;
}

std::optional<Servo> Linkage::turning_motor(const Motor& motor, bool limited) const {
  if (!motor.enabled || motor.max_effort <= 0 || motor_inertia() == 0) return {};
  return drive(motor, motor_inertia(), limited);
}

// Two position motors that aim beyond each end of the range are both at full effort within it, and
// cancel; near either end one lets go and then turns round, and its D gain takes out the bounce.
std::vector<Servo> Linkage::stop_servos(Range range, double bearable, double firmness) {
  constexpr double run_out = 0.12;  // rad or m, from the limit to the motor's target
  const double p = stop_stiffness(bearable, firmness);
  const Servo stop{.p = p, .d = stable_gain(bearable), .max_effort = p * run_out};
  std::vector<Servo> servos(2, stop);
  servos[0].target = range.lower - run_out;
  servos[1].target = range.upper + run_out;
  return servos;
}

// A strut across the hinge. A narrow range is a quarter turn from the dead point and uses both of
// the strut's limits; a wide one straddles the dead point, and the strut acts as a rope.
void Linkage::stop_with_strut(Vec2 pivot, Range range) {
  constexpr double widest_narrow_range = 2.4;  // rad
  constexpr double short_arm = 0.6;  // of the long one, so that the strut never has no length
  const auto arm_of = [&](int entity) {
    const Body& body = rig_.body(entity);
    const double gyration = std::sqrt(inverse_mass(body) / (inverse_inertia(body) + 1e-12));
    return inverse_inertia(body) > 0 ? gyration + distance(pivot, body.pose.position) : unlimited;
  };
  const double arm = std::min(arm_of(a_), arm_of(b_));
  if (arm == unlimited || arm == 0) return;
  const Vec2 toward_b = rig_.origin(b_) - pivot;
  const Vec2 spoke = length(toward_b) > 1e-3 * arm ? normalized(toward_b) : Vec2{1, 0};
  const double middle = (range.lower + range.upper) / 2;
  const double bias = range.upper - range.lower < widest_narrow_range ? pi / 2 : 0;

  const Vec2 on_b = pivot + arm * spoke;
  const Vec2 on_a = pivot + short_arm * arm * rotated(spoke, middle - bias);
  const auto span_at = [&](double turn) {
    return distance(on_a, pivot + arm * rotated(spoke, turn)) - distance(on_a, on_b);
  };
  cushion(add_strut(on_a, on_b),
          {bias > 0 ? span_at(range.lower) : -2 * arm, span_at(range.upper)});
}

void Linkage::add_stops(Vec2 pivot, Range range, std::vector<Servo>& servos) {
  const double width = range.upper - range.lower;
  if (width > widest_strut_stop)
    return approximated("loses its limits, which span about a full turn or more");
  const Stop stop = width > widest_motor_stop
                        ? Stop::strut
                        : context_.choose(stop_topic, source_.lineage.source, Stop::motors);
  if (stop == Stop::strut) {
    stop_with_strut(pivot, range);
    return emulated("a hinge whose limits are kept by a strut");
  }
  emulated("a hinge whose limits are kept by two opposed motors");
  const bool driven = !servos.empty() && servos[0].mode == ControlMode::velocity;
  const double push = driven ? stalled_effort(servos[0]) : 0;
  constexpr double most_give = 0.08;  // rad
  const bool firm =
      stop == Stop::firm_motors || push > most_give * stop_stiffness(motor_inertia(), soft_stop);
  if (const double held = most_give * stop_stiffness(motor_inertia(), firm_stop); push > held) {
    servos[0].max_effort = held;
    approximated(
        fmt::format("has its motor held to {:.3g} N m, or it would force the limits", held));
  }
  std::ranges::copy(stop_servos(range, motor_inertia(), firm ? firm_stop : soft_stop),
                    std::back_inserter(servos));
}

// Fx2D finds a pin's second anchor at load, so a gap must be closed by something that slides.
void Linkage::close_gap() {
  const double gap = distance(on_a_, on_b_);
  if (gap < unnoticed_gap || motor_mass(0, 0) == 0) return;
  // A gap that the source cannot close either is a strain, as in a taut tread, and not a motion.
  if (context_.wholes[source_.body_a].settled || context_.wholes[source_.body_b].settled) {
    return report_gap(gap, "m");
  }
  // The shuttle bears the hinge's whole load, so it is heavier than other links.
  constexpr double inertia_share = 0.2;
  const double mass = 3 * end_masses(on_b_, on_b_)[0];
  const Body& parent = rig_.body(a_);
  const double inertia = inverse_inertia(parent) > 0 ? inertia_share * parent.mass.inertia : 0;
  const int shuttle = rig_.split_off_link("shuttle", a_, on_b_, mass, inertia);
  for (const Servo& servo : spring_servos(easing(motor_mass(0, mass)), gap)) {
    rig_.slider(a_, shuttle, (on_a_ - on_b_) / gap, {true, 0, gap}, servo);
  }
  emulated("a hinge on a slider, which draws its anchors together");
  a_ = shuttle;
}

void Linkage::build(const Revolute& kind) {
  keep_colliding();
  close_gap();
  const Vec2 pivot = on_b_;
  const double start =
      context_.native() ? wrapped_angle(-kind.reference_angle) : -kind.reference_angle;

  std::vector<Servo> servos;
  if (source_.servo) {
    servos.push_back(*source_.servo);
    if (servos[0].mode == ControlMode::position) servos[0].target -= start;
  } else if (const auto motor = turning_motor(kind.motor, kind.limit.enabled)) {
    servos.push_back(*motor);
    emulated("a hinge with a PID motor");
  }

  const Range range = range_of(kind.limit, start, angular_play);
  const bool full_turn = context_.native() && !fx2d::is_reachable(kind.limit);
  const bool limited = kind.limit.enabled && !full_turn && motor_inertia() > 0;
  const bool own_limit = limited && !context_.reading.quirks.hinge_limits_reversed &&
                         range.lower > -pi && range.upper < pi;
  if (limited && !own_limit) add_stops(pivot, range, servos);
  if (servos.empty()) rig_.pin(a_, b_, pivot);
  for (const Servo& servo : servos) rig_.pin(a_, b_, pivot, servo);
  if (own_limit)
    std::get<Revolute>(rig_.scene().joints.back().kind).limit = {true, range.lower, range.upper};
}

void Linkage::build(const Weld& kind) {
  const bool soft = kind.spring.frequency > 0 && motor_inertia() > 0;
  const bool askew = std::abs(kind.reference_angle) > unnoticed_gap && motor_inertia() > 0;
  if (!soft && !askew && distance(on_a_, on_b_) < unnoticed_gap) {
    const bool b_leads = inverse_inertia(rig_.body(b_)) < inverse_inertia(rig_.body(a_));
    rig_.weld(b_leads ? b_ : a_, b_leads ? a_ : b_);
    emulated("a slider that cannot slide");
    return;
  }
  if (soft) keep_colliding();
  close_gap();
  const Vec2 pivot = on_b_;
  if (!soft && !askew) return rig_.weld(a_, b_);

  Stiffness stiffness = easing(motor_inertia());
  if (soft) {
    const double inertia = 1 / (context_.wholes[source_.body_a].inverse_inertia +
                                context_.wholes[source_.body_b].inverse_inertia);
    stiffness = stiffness_of(kind.spring, inertia, motor_inertia());
  }
  for (const Servo& servo : spring_servos(stiffness, kind.reference_angle)) {
    rig_.pin(a_, b_, pivot, servo);
  }
  emulated("a hinge with a PID motor as its spring");
}

}  // namespace fx2dio::to_fx2d
