#include "solver/joints/mechanism.hpp"

namespace fx2dio::solver {
namespace {

float error_of(const Actuator& actuator, const Reading& reading, const Bodies& bodies) {
  const Coordinate& coordinate = actuator.coordinate;
  if (actuator.mode == ControlMode::velocity) {
    return actuator.target -
           reading.gradient.rate(bodies.velocities[coordinate.a], bodies.velocities[coordinate.b]);
  }
  const float error = actuator.target - reading.value;
  return coordinate.gauge == Gauge::wrapped_angle ? wrapped(error) : error;
}

float follow(Actuator& actuator, float error, float time) {
  actuator.integral += error * time;
  const float change = (error - actuator.last_error) / time;
  actuator.last_error = error;
  return actuator.p * error + actuator.i * actuator.integral + actuator.d * change;
}

}  // namespace

void Mechanism::run_actuators(Bodies& bodies, float time) {
  for (Actuator& actuator : actuators) {
    const bool direct = actuator.mode == ControlMode::effort;
    if (direct && actuator.target == 0) continue;
    const Coordinate& coordinate = actuator.coordinate;
    Reading reading = read(coordinate, bodies);
    // A slider's motor senses and pushes the two centres, whatever line joins them.
    if (coordinate.gauge == Gauge::offset)
      reading.gradient = {{reading.gradient.a.linear(), 0}, {reading.gradient.b.linear(), 0}};

    const float wanted =
        direct ? actuator.target : follow(actuator, error_of(actuator, reading, bodies), time);
    const float effort = std::clamp(wanted, -actuator.max_effort, actuator.max_effort);
    bodies.pushes[coordinate.a] += effort * reading.gradient.a;
    bodies.pushes[coordinate.b] += effort * reading.gradient.b;
    bodies.wake(coordinate.a);
    bodies.wake(coordinate.b);
  }
}

void Mechanism::set_motor_target(int joint, float target, Bodies& bodies) {
  const Control& control = controls_.at(joint);
  const Coordinate* coordinate = nullptr;
  if (control.actuator != no_index) {
    Actuator& actuator = actuators[control.actuator];
    actuator.target = target;
    actuator.integral = actuator.last_error = 0;
    coordinate = &actuator.coordinate;
  } else if (control.motor != no_index) {
    conditions[control.motor].drive.speed = target;
    coordinate = &conditions[control.motor].coordinate;
  } else {
    return;
  }
  bodies.wake(coordinate->a);
  bodies.wake(coordinate->b);
}

}  // namespace fx2dio::solver
