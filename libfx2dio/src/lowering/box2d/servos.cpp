#include <array>
#include <utility>

#include "diagnostics/codes/to_box2d.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

/// rad/s or m/s. Box2D lets no body go so fast, so a motor that seeks it never eases off.
constexpr double unreachable_speed = 1000;
/// 1/s. A damper is a spring whose stiffness is this times its damping: too weak to notice.
constexpr double creep_rate = 1e-4;
/// rad, m, rad/s or m/s: the error that a motor is sized for when it starts with less.
constexpr double typical_error = 0.25;
/// m from a slider's anchor to the far end of its spring, beyond its travel and its target.
constexpr double spring_length = 10;

constexpr std::array<std::string_view, 2> holders{"spring", "motor joint"};
constexpr Topic holder_topic{"position motor", Topic::About::joint, holders};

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

  void set_motor(double speed, double effort) {
    Motor& motor = is_hinge() ? std::get<Revolute>(joint().kind).motor
                              : std::get<Prismatic>(joint().kind).motor;
    motor = {true, speed, std::min(effort, servo_.max_effort)};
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
    set_motor(std::copysign(unreachable_speed, servo_.target), std::abs(servo_.target));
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
    set_motor(servo_.target, steady_effort());
    report("a motor", "gains");
  }

  void damp(double damping) {
    add_spring(start_.value, creep_rate * damping, damping);
    report("a damper", std::isfinite(servo_.max_effort) ? "limit to its effort" : "");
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
    const std::string_view limit = std::isfinite(servo_.max_effort) ? "limit to its effort" : "";
    report("a spring", servo_.i != 0 ? "integral term" : limit);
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
    MotorJoint motor{now.position, now.angle, 0, 0,
                     std::min(1.0, rate / scene_.rules.steps_per_second)};
    if (!is_slider()) {
      motor.angular_offset += error;
      motor.max_torque = servo_.max_effort;
    } else {
      motor.linear_offset += error * normalized(std::get<Prismatic>(joint().kind).axis);
      motor.max_force = servo_.max_effort;
    }
    Joint link = link_for(joint(), "motor", motor);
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
