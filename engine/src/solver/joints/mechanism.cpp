#include "solver/joints/mechanism.hpp"

namespace fx2dio::solver {
namespace {

float single(double value) { return static_cast<float>(value); }

Drive drive_of(const Spring& spring, double max_effort = unlimited) {
  return {.max_effort = single(max_effort),
          .frequency = single(2 * pi * spring.frequency),
          .damping_ratio = single(spring.damping_ratio)};
}

bool is_at_work(const Scene& scene, const Joint& joint) {
  const auto active = [&](int body) {
    return body >= 0 && body < std::ssize(scene.bodies) && scene.bodies[body].active;
  };
  if (std::holds_alternative<Mouse>(joint.kind)) return active(joint.body_b);
  return active(joint.body_a) && active(joint.body_b) &&
         (joint.body_a != joint.body_b || std::holds_alternative<Gear>(joint.kind));
}

}  // namespace

/// Takes one joint apart. Under xpbd the parts are solved in the order in which they are added.
class Mechanism::Builder {
 public:
  Builder(Mechanism& out, const Scene& scene, const Bodies& bodies, int index)
      : out_(out),
        scene_(scene),
        bodies_(bodies),
        joint_(scene.joints[index]),
        control_(out.controls_[index]),
        linkage_{.a = joint_.body_a,
                 .b = joint_.body_b,
                 .first_condition = static_cast<int>(out.conditions.size())} {}

  void build() {
    std::visit(*this, joint_.kind);
    if (joint_.compliance) linkage_.compliance = single(*joint_.compliance);
    const bool holds = linkage_.condition_count > 0 || linkage_.pin.law != Law::none;
    out_.joined.push_back({linkage_.a, linkage_.b});
    if (!holds || !can_move(linkage_)) return;
    out_.joined.back().linkage = static_cast<int>(out_.linkages.size());
    out_.linkages.push_back(linkage_);
  }

  void operator()(const Revolute& hinge) {
    add_pin(Law::lock);
    add_controls(angle(hinge.reference_angle), hinge.motor, hinge.limit);
    linkage_.limited_hinge = hinge.limit.enabled;
  }

  void operator()(const Prismatic& slider) {
    const Vec2 axis = fx2dio::normalized(slider.axis);
    add({offset(perpendicular(axis)), Law::lock});
    add_controls(offset(axis), slider.motor, slider.limit);
    add({angle(slider.reference_angle), Law::lock});
  }

  void operator()(const Distance& rod) {
    if (rod.slack) add_limit(distance(), {true, rod.slack->lower, rod.slack->upper});
    if (!rod.slack || rod.spring.frequency > 0)
      add_lock_or_spring(distance(rod.length), rod.spring);
    add_actuator(distance());
  }

  void operator()(const Wheel& wheel) {
    add({offset(perpendicular(wheel.axis)), Law::lock});
    if (wheel.spring.frequency > 0) add_lock_or_spring(offset(wheel.axis), wheel.spring);
    add_controls(angle(0), wheel.motor, {});
  }

  void operator()(const Weld& weld) {
    add_pin(Law::lock);
    add_lock_or_spring(angle(weld.reference_angle), weld.spring);
  }

  void operator()(const Rope& rope) {
    add_limit(distance(),
              {true, rope.min_length > 0 ? rope.min_length : -unlimited, rope.max_length});
    add_actuator(distance());
  }

  void operator()(const Friction& friction) {
    if (friction.max_force > 0) add_pin(Law::drive, {.max_effort = single(friction.max_force)});
    if (friction.max_torque != 0) add_drive(angle(0), {.max_effort = single(friction.max_torque)});
    add_actuator(angle(0));
  }

  void operator()(const MotorJoint& motor) {
    const float correction = single(motor.correction_factor);
    const Vec2 on_a =
        scene_.rules.quirks.motor_joints_pull_at_offset ? motor.linear_offset : Vec2{};
    linkage_.pin = {Law::drive,
                    anchor(linkage_.a, on_a),
                    anchor(linkage_.b, {}),
                    narrowed(motor.linear_offset - on_a),
                    {.max_effort = single(motor.max_force), .correction = correction}};
    add_drive(angle(motor.angular_offset),
              {.max_effort = single(motor.max_torque), .correction = correction});
  }

  void operator()(const Pulley& pulley) {
    const auto rope = [&](Vec2 ground, int body, Vec2 end) {
      return Coordinate{Gauge::distance, bodies_.ground, body, narrowed(ground), anchor(body, end)};
    };
    add_coupling({{rope(pulley.ground_a, joint_.body_a, joint_.anchor_a),
                   rope(pulley.ground_b, joint_.body_b, joint_.anchor_b)},
                  single(pulley.ratio),
                  single(pulley.length_a + pulley.ratio * pulley.length_b)});
  }

  void operator()(const Gear& gear) {
    const auto first = geared_coordinate(gear.joint1);
    const auto second = geared_coordinate(gear.joint2);
    if (!first || !second) return;
    Coupling coupling{{*first, *second}, single(gear.ratio)};
    coupling.total = CouplingReading(coupling, bodies_).error;
    add_coupling(coupling);
  }

  void operator()(const Mouse& mouse) {
    linkage_.a = bodies_.ground;
    linkage_.pin = {.law = Law::drive,
                    .anchor_a = narrowed(mouse.target),
                    .anchor_b = anchor(joint_.body_b, joint_.anchor_b),
                    .drive = drive_of(mouse.spring, mouse.max_force)};
  }

 private:
  bool can_move(const auto& part) const {
    return bodies_.traits[part.a].yields || bodies_.traits[part.b].yields;
  }
  void add_coupling(const Coupling& coupling) {
    if (can_move(coupling.coordinates[0]) || can_move(coupling.coordinates[1]))
      out_.couplings.push_back(coupling);
  }

  Vec anchor(int body, Vec2 from_origin) const {
    return narrowed(from_origin) - bodies_.traits[body].center;
  }

  Coordinate coordinate(Gauge gauge, Vec2 axis, double zero) const {
    return {gauge,
            joint_.body_a,
            joint_.body_b,
            anchor(joint_.body_a, joint_.anchor_a),
            anchor(joint_.body_b, joint_.anchor_b),
            narrowed(axis),
            single(zero)};
  }
  Coordinate angle(double zero) const {
    const bool wraps = scene_.rules.method == Method::xpbd;
    return coordinate(wraps ? Gauge::wrapped_angle : Gauge::angle, {}, zero);
  }
  Coordinate offset(Vec2 axis) const { return coordinate(Gauge::offset, axis, 0); }
  Coordinate distance(double zero = 0) const { return coordinate(Gauge::distance, {}, zero); }

  std::optional<Coordinate> geared_coordinate(int index) const {
    if (index < 0 || index >= std::ssize(scene_.joints)) return std::nullopt;
    const Joint& joint = scene_.joints[index];
    if (!is_at_work(scene_, joint)) return std::nullopt;
    const Builder other(out_, scene_, bodies_, index);
    if (const auto* slider = std::get_if<Prismatic>(&joint.kind))
      return other.offset(fx2dio::normalized(slider->axis));
    if (std::holds_alternative<Revolute>(joint.kind)) return other.coordinate(Gauge::angle, {}, 0);
    return std::nullopt;
  }

  void add(const Condition& condition) {
    out_.conditions.push_back(condition);
    ++linkage_.condition_count;
  }
  void add_drive(const Coordinate& driven, const Drive& drive) {
    add({.coordinate = driven, .law = Law::drive, .drive = drive});
  }
  void add_lock_or_spring(const Coordinate& held, const Spring& spring) {
    if (spring.frequency > 0) return add_drive(held, drive_of(spring));
    add({held, Law::lock});
  }
  void add_limit(const Coordinate& limited, const Limit& limit) {
    const bool out_of_reach = limited.gauge == Gauge::wrapped_angle &&
                              single(limit.lower) <= -half_turn && single(limit.upper) >= half_turn;
    if (limit.enabled && !out_of_reach)
      add({limited, Law::limit, single(limit.lower), single(limit.upper)});
  }
  void add_pin(Law law, const Drive& drive = {}) {
    linkage_.pin = {.law = law,
                    .anchor_a = anchor(joint_.body_a, joint_.anchor_a),
                    .anchor_b = anchor(joint_.body_b, joint_.anchor_b),
                    .drive = drive};
  }

  void add_controls(const Coordinate& free, const Motor& motor, const Limit& limit) {
    if (motor.enabled) {
      control_.motor = static_cast<int>(out_.conditions.size());
      add_drive(free, {.max_effort = single(motor.max_effort), .speed = single(motor.speed)});
    }
    add_limit(free, limit);
    add_actuator(free);
  }

  void add_actuator(const Coordinate& driven) {
    if (!joint_.servo || joint_.servo->max_effort <= 0) return;
    const Servo& servo = *joint_.servo;
    control_.actuator = static_cast<int>(out_.actuators.size());
    out_.actuators.push_back({driven, servo.mode, single(servo.target), single(servo.p),
                              single(servo.i), single(servo.d), single(servo.max_effort)});
  }

  Mechanism& out_;
  const Scene& scene_;
  const Bodies& bodies_;
  const Joint& joint_;
  Control& control_;
  Linkage linkage_;
};

Mechanism::Mechanism(const Scene& scene, const Bodies& bodies) : controls_(scene.joints.size()) {
  linkages.reserve(scene.joints.size());
  joined.reserve(scene.joints.size());
  for (int index = 0; index < std::ssize(scene.joints); ++index) {
    if (is_at_work(scene, scene.joints[index])) Builder(*this, scene, bodies, index).build();
  }
}

CouplingReading::CouplingReading(const Coupling& coupling, const Bodies& state) {
  const auto& [one, other] = coupling.coordinates;
  const Reading first = read(one, state);
  const Reading second = read(other, state);
  bodies = {one.a, one.b, other.a, other.b};
  gradients = {first.gradient.a, first.gradient.b, coupling.ratio * second.gradient.a,
               coupling.ratio * second.gradient.b};
  error = first.value + coupling.ratio * second.value - coupling.total;
  // Two gears often turn on one frame, whose share then counts as a whole.
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = 0; j < bodies.size(); ++j) {
      if (bodies[i] == bodies[j])
        response += sum(gradients[i] * state.mobilities[bodies[i]] * gradients[j]);
    }
  }
}

}  // namespace fx2dio::solver
