#include "lowering/fx2d/linkage.hpp"

// Friction, motor and mouse joints hold nothing and only push, up to a limit. A gantry does that
// along two axes, so the limit is a square where the source's is a circle.
namespace fx2dio::to_fx2d {

Vec2 Linkage::gantry_axis(int base, int target, Vec2 at) const {
  const Vec2 from_base = at - rig_.origin(base);
  if (inverse_inertia(rig_.body(base)) > 0 && length(from_base) > 1e-3)
    return normalized(from_base);
  const Vec2 velocity = rig_.body(target).velocity;
  const Vec2 gravity = rig_.scene().gravity;
  if (gravity == Vec2{}) return velocity == Vec2{} ? Vec2{1, 0} : normalized(velocity);
  return perpendicular(normalized(gravity));
}

// Where the base cannot turn, a second gantry at 45° makes an octagon of the square.
void Linkage::add_brakes(double max_force) {
  const bool swapped = inverse_inertia(rig_.body(a_)) > 0 && inverse_mass(rig_.body(b_)) == 0;
  const int base = swapped ? b_ : a_;
  const int braked = swapped ? a_ : b_;
  const Vec2 at = swapped ? on_a_ : on_b_;
  const int gantries = inverse_inertia(rig_.body(base)) == 0 ? 2 : 1;
  const Servo brake =
      speed_servo(0, stable_gain(motor_mass(0, 0)) / gantries,
                  gantries == 2 ? max_force / (1 + std::numbers::sqrt2) : max_force);
  const Vec2 axis = gantry_axis(base, braked, at);
  for (int i = 0; i < gantries; ++i) {
    rig_.gantry(base, braked, at, {rotated(axis, i * pi / 4), {brake}, {brake}});
  }
}

void Linkage::build(const Friction& kind) {
  keep_colliding();
  const bool yields = inverse_mass(rig_.body(a_)) + inverse_mass(rig_.body(b_)) > 0;
  if (kind.max_force > 0 && yields) add_brakes(kind.max_force);
  std::optional<Servo> servo = turning_motor({true, 0, kind.max_torque});
  if (source_.servo) {
    servo = source_.servo;
    const double start =
        context_.wholes[source_.body_b].angle - context_.wholes[source_.body_a].angle;
    if (servo->mode == ControlMode::position) servo->target -= start;
  }
  rig_.slack(a_, b_, servo);
  if (kind.max_force > 0 || kind.max_torque > 0)
    approximated("is now PID brakes, which creep a little");
}

void Linkage::build(const MotorJoint& kind) {
  keep_colliding();
  on_a_ = on_b_ = rig_.origin(b_);
  // The source asks for this share of the error, each second, as a speed.
  const double rate = kind.correction_factor * context_.source_rules.steps_per_second;
  const auto chaser = [&](double error, double bearable, double max_effort) {
    const double gain = stable_gain(bearable);
    return Servo{.target = error, .p = rate * gain, .d = gain, .max_effort = max_effort};
  };
  if (kind.max_force > 0 && motor_mass(0, 0) > 0) {
    const Vec2 error = rig_.origin(a_) + kind.linear_offset - on_b_;
    const Vec2 axis = gantry_axis(a_, b_, on_b_);
    rig_.gantry(a_, b_, on_b_,
                {axis,
                 {chaser(dot(error, axis), motor_mass(0, 0), kind.max_force)},
                 {chaser(cross(axis, error), motor_mass(0, 0), kind.max_force)}});
  }
  rig_.slack(a_, b_, chaser(kind.angular_offset, motor_inertia(), kind.max_torque));
  approximated("is now PID motors along two axes");
}

void Linkage::build(const Mouse& kind) {
  if (inverse_mass(rig_.body(b_)) == 0) return dropped();
  a_ = rig_.add_anchor(on_b_);
  const Stiffness stiffness = stiffness_of(kind.spring, 1 / context_.wholes[b_].inverse_mass,
                                           stable_share * motor_mass(0, 0));
  const Vec2 error = kind.target - on_b_;
  rig_.gantry(a_, b_, on_b_,
              {{1, 0},
               spring_servos(stiffness, error.x, kind.max_force),
               spring_servos(stiffness, error.y, kind.max_force)});
  approximated("is now PID motors along two axes");
}

}  // namespace fx2dio::to_fx2d
