#include "verify/structure/joint_traits.hpp"

#include <algorithm>

namespace fx2dio::comparison {
namespace {

using Weight = Trait::Weight;

constexpr double endless_travel = 500;  // m; a slider's limit this far out stands for none
constexpr double speed_floor = 0.01;
constexpr double ratio_floor = 0.01;

bool limits_distance(const Joint& joint) {
  return std::holds_alternative<Distance>(joint.kind) || std::holds_alternative<Rope>(joint.kind);
}

/// In the world; nil for a joint that has no axis.
Vec2 axis_of(const Context& context, int side, const Joint& joint) {
  const double angle = context.body(side, joint.body_a).pose.angle;
  return std::visit(
      [&](const auto& kind) {
        if constexpr (requires { kind.axis; }) return rotated(normalized(kind.axis), angle);
        return Vec2{};
      },
      joint.kind);
}

/// How a joint lies against the one that it is compared with.
struct Orientation {
  bool swapped = false;
  bool axis_reversed = false;
};

class Describer {
 public:
  Describer(const Context& context, int side, const Joint& joint, Orientation orientation,
            bool has_servo)
      : context_(context),
        side_(side),
        joint_(joint),
        traits_(context),
        swapped_(orientation.swapped),
        turn_sign_(swapped_ ? -1 : 1),
        axis_sign_(orientation.axis_reversed ? -1 : 1),
        anchors_(anchors_of(context, side, joint)),
        // A servo may be there to stand in for another engine's limit or motor.
        drive_weight_(has_servo ? Weight::within_an_engine : Weight::always) {}

  Traits run() {
    std::visit(*this, joint_.kind);
    traits_.weigh(Weight::never);
    if (context_.same_engine) traits_.flag("the opposite order of the bodies", swapped_);
    traits_.weigh(Weight::within_an_engine);
    const bool collides =
        joint_.collide_connected && !context_.scene(side_).rules.quirks.jointed_pairs_never_collide;
    if (context_.same_engine) traits_.flag("collision between the bodies", collides);
    traits_.amount("the compliance", joint_.compliance.value_or(0), "m/N");
    return traits_;
  }

  void operator()(const Revolute& hinge) {
    add_anchors();
    // A motor and limits do nothing where no torque can turn either body.
    const auto turns = [&](int body) { return inverse_inertia(context_.body(side_, body)) > 0; };
    if (!turns(joint_.body_a) && !turns(joint_.body_b)) return;
    add_drive(hinge.motor, turn_sign_, angle());
    const Range room = room_within(hinge.limit, angle() - hinge.reference_angle, turn_sign_);
    traits_.angle("the room to the lower limit", room.lower);
    traits_.angle("the room to the upper limit", room.upper);
  }

  void operator()(const Prismatic& slider) {
    const double sign = turn_sign_ * axis_sign_;
    add_axis();
    traits_.angle("the twist at the start", turn_sign_ * (angle() - slider.reference_angle));
    add_drive(slider.motor, sign, travel(), carried_speed());
    Range room = room_within(slider.limit, travel(), sign);
    for (double* end : {&room.lower, &room.upper}) {
      if (*end > endless_travel) *end = unlimited;
    }
    traits_.length("the room to the lower limit", room.lower);
    traits_.length("the room to the upper limit", room.upper);
  }

  void operator()(const Distance& rod) {
    add_span(rod.slack.value_or(Range{rod.length, rod.length}));
    if (rod.slack && rod.spring.frequency > 0) traits_.length("the length at rest", rod.length);
    add_spring(rod.spring);
  }

  void operator()(const Rope& rope) {
    add_span({rope.min_length, rope.max_length});
    add_spring({});
  }

  void operator()(const Wheel& wheel) {
    traits_.flag("the first body's turning", swapped_);
    traits_.place("the hub", anchors_[1]);
    add_axis();
    if (wheel.spring.frequency > 0)
      traits_.length("the spring's stretch at the start", axis_sign_ * travel());
    traits_.amount("the length of the axis", length(wheel.axis), "");
    add_spring(wheel.spring);
    add_drive(wheel.motor, 1, 0);
  }

  void operator()(const Weld& weld) {
    add_anchors();
    traits_.angle("the twist at the start", turn_sign_ * (angle() - weld.reference_angle));
    add_spring(weld.spring);
  }

  void operator()(const Friction& friction) {
    if (friction.max_force > 0) add_anchors();
    add_efforts(friction.max_force, friction.max_torque);
    add_drive({}, turn_sign_, angle());
  }

  void operator()(const MotorJoint& motor) {
    traits_.flag("the first body's being driven", swapped_);
    const Pose goal = to_world(context_.pose(side_, joint_.body_a),
                               Pose{motor.linear_offset, motor.angular_offset});
    const Pose start = context_.pose(side_, joint_.body_b);
    traits_.place("the way to the goal", goal.position - start.position);
    traits_.angle("the turn to the goal", goal.angle - start.angle);
    add_efforts(motor.max_force, motor.max_torque);
    traits_.amount("the rate of correction",
                   motor.correction_factor * context_.scene(side_).rules.steps_per_second, "1/s");
  }

  void operator()(const Pulley& pulley) {
    add_anchors();
    const Vec2 offset = context_.offset(side_);
    traits_.place("the first ground anchor",
                  (swapped_ ? pulley.ground_b : pulley.ground_a) + offset);
    traits_.place("the second ground anchor",
                  (swapped_ ? pulley.ground_a : pulley.ground_b) + offset);
    const double length = pulley.length_a + pulley.ratio * pulley.length_b;
    traits_.length("the length", swapped_ ? length / pulley.ratio : length);
    traits_.amount("the ratio", swapped_ ? 1 / pulley.ratio : pulley.ratio, "");
  }

  void operator()(const Gear& gear) {
    const auto hub = [&](int joint) {
      return anchors_of(context_, side_, context_.scene(side_).joints[joint])[1];
    };
    traits_.place("the first joint's place", hub(swapped_ ? gear.joint2 : gear.joint1));
    traits_.place("the second joint's place", hub(swapped_ ? gear.joint1 : gear.joint2));
    traits_.amount("the ratio", swapped_ ? 1 / gear.ratio : gear.ratio, "");
  }

  void operator()(const Mouse& mouse) {
    traits_.place("the anchor", anchors_[1]);
    traits_.place("the target", mouse.target + context_.offset(side_));
    add_efforts(mouse.max_force, 0);
    add_spring(mouse.spring);
  }

 private:
  double angle() const {
    return context_.body(side_, joint_.body_b).pose.angle -
           context_.body(side_, joint_.body_a).pose.angle;
  }
  double travel() const { return dot(anchors_[1] - anchors_[0], axis_of(context_, side_, joint_)); }

  /// A slider's servo senses the two centres, and so also this part of their speed along the axis,
  /// which comes of a spin that nothing can change.
  double carried_speed() const {
    const Body& a = context_.body(side_, joint_.body_a);
    const Body& b = context_.body(side_, joint_.body_b);
    const double spin = inverse_inertia(a) == 0   ? a.angular_velocity
                        : inverse_inertia(b) == 0 ? b.angular_velocity
                                                  : 0;
    return spin * cross(world_center(b) - world_center(a), axis_of(context_, side_, joint_));
  }

  /// How far the coordinate can fall, and how far it can rise.
  static Range room_within(const Limit& limit, double start, double sign) {
    if (!limit.enabled) return {unlimited, unlimited};
    const Range room{start - limit.lower, limit.upper - start};
    return sign > 0 ? room : Range{room.upper, room.lower};
  }

  void add_anchors() {
    traits_.place("the first anchor", anchors_[swapped_ ? 1 : 0]);
    traits_.place("the second anchor", anchors_[swapped_ ? 0 : 1]);
  }

  void add_axis() {
    const Vec2 axis = axis_sign_ * axis_of(context_, side_, joint_);
    traits_.vector("the axis", axis, "", ratio_floor);
    traits_.length("the distance from the axis",
                   turn_sign_ * cross(axis, anchors_[1] - anchors_[0]));
  }

  void add_span(Range span) {
    add_anchors();
    traits_.length("the least length", span.lower);
    traits_.length("the greatest length", span.upper);
    add_drive({}, 1, distance(anchors_[0], anchors_[1]));
    traits_.weigh(Weight::within_an_engine);
  }

  void add_spring(const Spring& spring) {
    traits_.amount("the spring's frequency", spring.frequency, "Hz");
    traits_.amount("the spring's damping ratio", spring.frequency > 0 ? spring.damping_ratio : 0,
                   "", ratio_floor);
  }

  void add_efforts(double force, double torque) {
    traits_.amount("the greatest force", force * context_.mass_unit(side_), "N");
    traits_.amount("the greatest torque", torque * context_.mass_unit(side_), "N m");
  }

  /// A servo's position target is measured from `start`, and its speed from `carried`.
  void add_drive(const Motor& motor, double sign, double start, double carried = 0) {
    const std::optional<Servo>& servo = joint_.servo;
    const bool motor_runs = motor.enabled && motor.max_effort != 0;
    const auto target = [&](ControlMode mode) {
      const double zero = mode == ControlMode::position   ? start
                          : mode == ControlMode::velocity ? carried
                                                          : 0;
      return servo && servo->mode == mode ? sign * (servo->target - zero) : 0;
    };
    const double unit = context_.mass_unit(side_);
    const double effort = servo ? servo->max_effort : motor_runs ? motor.max_effort : 0;
    if (target(ControlMode::position) == 0 && target(ControlMode::effort) == 0) {
      traits_.amount("the motor's speed",
                     motor_runs ? sign * motor.speed : target(ControlMode::velocity), "",
                     speed_floor);
    }
    traits_.weigh(drive_weight_);
    traits_.amount("the motor's greatest effort", effort * unit, "");
    if (!context_.same_engine) return;
    traits_.flag("position control", servo && servo->mode == ControlMode::position);
    traits_.flag("effort control", servo && servo->mode == ControlMode::effort);
    traits_.amount("the way to the motor's target", target(ControlMode::position), "", ratio_floor);
    traits_.amount("the motor's effort", target(ControlMode::effort), "");
    const Servo gains = servo && servo->mode != ControlMode::effort ? *servo : Servo{.p = 0};
    traits_.amount("the motor's P gain", gains.p, "");
    traits_.amount("the motor's I gain", gains.i, "");
    traits_.amount("the motor's D gain", gains.d, "");
  }

  const Context& context_;
  int side_;
  const Joint& joint_;
  Traits traits_;
  bool swapped_;
  double turn_sign_;
  double axis_sign_;
  Both<Vec2> anchors_;
  Weight drive_weight_;
};

}  // namespace

Both<Traits> joint_traits(const Context& context, const Both<int>& joints) {
  const Joint& a = context.scene(0).joints[joints[0]];
  const Joint& b = context.scene(1).joints[joints[1]];
  const Orientation orientation{
      .swapped = !std::holds_alternative<Mouse>(a.kind) &&
                 context.pairing.whole_of[0][a.body_a] != context.pairing.whole_of[1][b.body_a],
      .axis_reversed = dot(axis_of(context, 0, a), axis_of(context, 1, b)) < 0};
  const bool has_servo = a.servo || b.servo;
  return {Describer(context, 0, a, {}, has_servo).run(),
          Describer(context, 1, b, orientation, has_servo).run()};
}

bool same_family(const Joint& a, const Joint& b) {
  return a.kind.index() == b.kind.index() || (limits_distance(a) && limits_distance(b));
}

Both<Vec2> anchors_of(const Context& context, int side, const Joint& joint) {
  return {to_world(context.pose(side, joint.body_a), joint.anchor_a),
          to_world(context.pose(side, joint.body_b), joint.anchor_b)};
}

}  // namespace fx2dio::comparison
