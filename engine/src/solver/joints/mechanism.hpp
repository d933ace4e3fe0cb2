#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/joints/coordinate.hpp"

// A scene's joints, taken apart into the few things that both methods know how to solve.
namespace fx2dio::solver {

/// How a part that is not rigid works towards its aim.
struct Drive {
  float max_effort = infinity;
  float speed = 0;
  float correction = 0;  ///< the share of the error that it adds to its speed in each step
  float frequency = 0;   ///< rad/s; above zero it is a spring
  float damping_ratio = 0;
};

enum class Law : std::uint8_t {
  none,
  lock,   ///< the coordinate stays at `lower`
  limit,  ///< it stays between `lower` and `upper`
  drive,
};

struct Condition {
  Coordinate coordinate;
  Law law = Law::lock;
  float lower = 0;
  float upper = 0;
  Drive drive;
};

/// Locks or drives two anchors together.
struct Pin {
  Law law = Law::none;
  Vec anchor_a;
  Vec anchor_b;
  Vec offset;  ///< of its aim from anchor A, in A's frame
  Drive drive;
};

/// One joint between two bodies.
struct Linkage {
  int a = 0;
  int b = 0;
  int first_condition = 0;
  int condition_count = 0;
  Pin pin;
  std::optional<float> compliance;  ///< m/N
  bool limited_hinge = false;
};

/// Keeps the first coordinate plus `ratio` times the second at `total`: a gear or a pulley.
struct Coupling {
  std::array<Coordinate, 2> coordinates;
  float ratio = 1;
  float total = 0;
};

/// A coupling's error, and what it takes to change it.
struct CouplingReading {
  CouplingReading() = default;
  CouplingReading(const Coupling& coupling, const Bodies& bodies);

  std::array<int, 4> bodies{};
  std::array<Twist, 4> gradients;
  float error = 0;
  float response = 0;  ///< to a unit impulse
};

/// A PID motor.
struct Actuator {
  Coordinate coordinate;
  ControlMode mode = ControlMode::effort;
  float target = 0;
  float p = 0;
  float i = 0;
  float d = 0;
  float max_effort = 0;
  float integral = 0;
  float last_error = 0;
};

struct Joined {
  int a = 0;
  int b = 0;
  int linkage = no_index;  ///< none for a coupling, or a joint that can move nothing
};

class Mechanism {
 public:
  Mechanism(const Scene& scene, const Bodies& bodies);

  std::span<const Condition> conditions_of(const Linkage& linkage) const {
    return {conditions.data() + linkage.first_condition,
            static_cast<std::size_t>(linkage.condition_count)};
  }
  bool has_drive(const Linkage& linkage) const {
    return linkage.pin.law == Law::drive ||
           std::ranges::count(conditions_of(linkage), Law::drive, &Condition::law) > 0;
  }
  /// Adds each actuator's effort for the coming substep to the bodies' pushes.
  void run_actuators(Bodies& bodies, float time);
  void set_motor_target(int joint, float target, Bodies& bodies);

  std::vector<Linkage> linkages;  ///< in the scene's order
  std::vector<Condition> conditions;
  std::vector<Coupling> couplings;
  std::vector<Actuator> actuators;
  std::vector<Joined> joined;  ///< for each joint that is at work

 private:
  class Builder;
  struct Control {
    int actuator = no_index;
    int motor = no_index;  ///< a condition
  };

  std::vector<Control> controls_;  // by joint
};

}  // namespace fx2dio::solver
