#include <array>
#include <utility>

#include "diagnostics/codes/to_box2d.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

/// 1/s. A damper is a spring whose stiffness is this times its damping: too weak to notice.
constexpr double creep_rate = 1e-4;
/// rad, m, rad/s or m/s: the error that a motor is sized for when it starts with less.
constexpr double typical_error = 0.25;
/// rad/s or m/s: too little to move a joint visibly before its damping ends it.
constexpr double unnoticed_speed = 0.1;
/// m from a slider's anchor to the far end of its spring, beyond its travel and its target.
constexpr double spring_length = 10;

constexpr std::array<std::string_view, 2> holders{"spring", "motor joint"};
constexpr Topic holder_topic{"position motor", Topic::About::joint, holders};
/// A plain motor comes first, since game code can change its speed.
enum class Driver { motor, damped_motor, gentle_damped_motor };
constexpr std::array<std::string_view, 3> drivers{"motor", "damped motor", "gentle damped motor"};
constexpr Topic driver_topic{"velocity motor", Topic::About::joint, drivers};

/// A hinge's or a slider's coordinate, as it starts.
struct Coordinate {
  double value;
  double speed;
  double inverse_mass;
};

Coordinate coordinate_of(const Scene& scene, const Joint& joint) {
  const Body& a = scene.bodies[joint.body_a];
  const Body& b = scene.bodies[joint.body_b];
  if (const auto* slider = std::get_if<Prismatic>(&joint.kind)) {
    const Vec2 axis = rotated(normalized(slider->axis), a.pose.angle);
    return {dot(span_of(scene, joint), axis), dot(b.velocity - a.velocity, axis),
            inverse_mass_along(scene, joint, axis)};
  }
  const auto* hinge = std::get_if<Revolute>(&joint.kind);
  return {b.pose.angle - a.pose.angle - (hinge != nullptr ? hinge->reference_angle : 0),
          b.angular_velocity - a.angular_velocity, inverse_inertia(a) + inverse_inertia(b)};
}

/// Turns the body about its centre of mass.
void spin_up(Body& body, double angular_impulse) {
  const double spin = inverse_inertia(body) * angular_impulse;
  body.angular_velocity += spin;
  body.velocity += spin * perpendicular(body.pose.position - world_center(body));
}

class ServoReplacer {
 public:
  ServoReplacer(Scene& scene, int index, const Servo& servo, Lowering& lowering)
      : scene_(scene),
        index_(index),
        servo_(servo),
        lowering_(lowering),
        start_(coordinate_of(scene, scene.joints[index])) {}

  void replace() {
    if (servo_.max_effort == 0 || start_.inverse_mass == 0) return;
    if (!is_hinge() && !is_slider()) {
      turn_unpinned();
    } else if (servo_.mode == ControlMode::effort) {
      push();
    } else if (servo_.mode == ControlMode::velocity) {
      keep_speed();
    } else if (servo_.p > 0) {
      keep_position();
    } else if (servo_.d > 0) {
      damp(servo_.d);
    }
  }

 private:
  Joint& joint() { return scene_.joints[index_]; }
  bool is_hinge() { return std::holds_alternative<Revolute>(joint().kind); }
  bool is_slider() { return std::holds_alternative<Prismatic>(joint().kind); }

  Motor& motor() {
    return is_hinge() ? std::get<Revolute>(joint().kind).motor
                      : std::get<Prismatic>(joint().kind).motor;
  }

  double limited(double effort) const {
    return std::clamp(effort, -servo_.max_effort, servo_.max_effort);
  }

  /// What springs and dampers cannot copy.
  std::string_view linear_lack() const {
    if (servo_.i != 0) return "integral term";
    return std::isfinite(servo_.max_effort) ? "limit to its effort" : "";
  }

  void report(std::string_view result, std::string_view lacks) {
    const std::string label = joint_label(scene_, index_);
    if (lacks.empty()) {
      lowering_.reporter.report<codes::servo_emulated>(joint(), label, result);
    } else {
      lowering_.reporter.report<codes::servo_approximated>(joint(), label, result, lacks);
    }
  }

  void push() {
    if (servo_.target == 0) return;
    motor() = steady_motor(limited(servo_.target));
    report("a motor that never reaches its speed", {});
  }

  /// The effort falls from P times the error to nothing, so a steady half of that loses the same
  /// ground; an integral term adds its share within a second.
  double steady_effort() const {
    const double error =
        std::max({std::abs(servo_.target - start_.speed), std::abs(servo_.target), typical_error});
    return (servo_.p + servo_.i) * error / 2;
  }

  void keep_speed() {
    if (steady_effort() <= 0) return;
    if (servo_.target == 0 && servo_.i == 0 && steady_effort() < servo_.max_effort) {
      return damp(servo_.p);
    }
    const auto driver =
        static_cast<Driver>(lowering_.chooser.choose(driver_topic, joint().lineage.source, 0));
    if (driver == Driver::motor || servo_.p <= 0) {
      motor() = {true, servo_.target, limited(steady_effort())};
      return report("a motor", "gains");
    }
    // P times the error is a steady effort, less P times the speed.
    const double gain = driver == Driver::damped_motor ? servo_.p : gentle_gain();
    motor() = steady_motor(gain * servo_.target);
    add_damper(gain);
    report("a motor that never reaches its speed, and a damper", linear_lack());
  }

  /// The P gain that, without a limit, gives the same mean effort from rest up to the target.
  double gentle_gain() const {
    const double share = std::min(servo_.max_effort / std::abs(servo_.p * servo_.target), 1.0);
    return servo_.p * share * (2 - share);
  }

  void add_damper(double damping) { add_spring(start_.value, creep_rate * damping, damping); }

  void damp(double damping) {
    add_damper(damping);
    report("a damper", linear_lack());
  }

  double position_error() {
    const double miss = servo_.target - start_.value;
    return is_slider() ? miss : wrapped_angle(miss);
  }

  /// Only motor and friction joints act on an angle without also pinning the bodies together.
  void turn_unpinned() {
    auto* brake = std::get_if<Friction>(&joint().kind);
    if (servo_.mode == ControlMode::position && servo_.p > 0) {
      servo_.max_effort = std::min(servo_.max_effort, servo_.p * pi);
      add_motor_joint(position_error());
    } else if (servo_.mode == ControlMode::velocity && servo_.target == 0 && brake != nullptr) {
      brake->max_torque = std::min(servo_.max_effort, steady_effort());
      report("a friction joint", "gains");
    } else if (servo_.target != 0) {
      report("a free joint", "motor");
    }
  }

  void keep_position() {
    const double error = position_error();
    const bool saturates = servo_.p * std::max(std::abs(error), typical_error) > servo_.max_effort;
    if (lowering_.chooser.choose(holder_topic, joint().lineage.source, saturates ? 1 : 0) == 1 &&
        std::isfinite(servo_.max_effort)) {
      return add_motor_joint(error);
    }
    add_spring(start_.value + error, servo_.p, servo_.d);
    report("a spring", linear_lack());
    kick(error);
  }

  /// The error before the first substep counts as 0, so the D term sees all of it as a change.
  void kick(double error) {
    const double substep = 1 / (scene_.rules.steps_per_second * scene_.rules.substeps);
    const double impulse = substep * limited(servo_.d * error / substep);
    if (std::abs(impulse) * start_.inverse_mass < unnoticed_speed) return;
    Body& a = scene_.bodies[joint().body_a];
    Body& b = scene_.bodies[joint().body_b];
    if (const auto* slider = std::get_if<Prismatic>(&joint().kind)) {
      const Vec2 push = impulse * rotated(normalized(slider->axis), a.pose.angle);
      a.velocity -= inverse_mass(a) * push;
      b.velocity += inverse_mass(b) * push;
    } else {
      spin_up(a, -impulse);
      spin_up(b, impulse);
    }
    lowering_.reporter.report<codes::servo_kick>(joint(), joint_label(scene_, index_));
  }

  /// A soft weld beside a hinge, or a long soft rod along a slider.
  void add_spring(double rest, double stiffness, double damping) {
    const Spring spring = spring_of(stiffness, damping, start_.inverse_mass, scene_.rules);
    if (const auto* hinge = std::get_if<Revolute>(&joint().kind)) {
      scene_.joints.push_back(
          link_for(joint(), "spring", Weld{hinge->reference_angle + rest, spring}));
      return;
    }
    const double reach = spring_length + std::abs(rest) + std::abs(start_.value);
    Joint rod = link_for(joint(), "spring", Distance{reach + rest, spring});
    rod.anchor_a -= reach * normalized(std::get<Prismatic>(joint().kind).axis);
    scene_.joints.push_back(std::move(rod));
  }

  /// Closes the error at the rate P / D, as a PD motor does, with no more than its effort.
  void add_motor_joint(double error) {
    const Pose now =
        to_local(scene_.bodies[joint().body_a].pose, scene_.bodies[joint().body_b].pose);
    const double critical = 2 * std::sqrt(servo_.p / start_.inverse_mass);
    const double rate = servo_.p / std::max(servo_.d, critical);
    MotorJoint drive{now.position, now.angle, 0, 0,
                     std::min(1.0, rate / scene_.rules.steps_per_second)};
    if (!is_slider()) {
      drive.angular_offset += error;
      drive.max_torque = servo_.max_effort;
    } else {
      drive.linear_offset += error * normalized(std::get<Prismatic>(joint().kind).axis);
      drive.max_force = servo_.max_effort;
    }
    Joint link = link_for(joint(), "motor", drive);
    link.anchor_a = link.anchor_b = {};
    scene_.joints.push_back(std::move(link));
    report("a motor joint", "gains");
  }

  Scene& scene_;
  int index_;
  Servo servo_;
  Lowering& lowering_;
  Coordinate start_;
};

}  // namespace

void replace_servos(Scene& scene, Lowering& lowering) {
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    if (const auto servo = std::exchange(scene.joints[i].servo, std::nullopt)) {
      ServoReplacer(scene, i, *servo, lowering).replace();
    }
  }
}

}  // namespace fx2dio::box2d
