#pragma once

#include <algorithm>
#include <array>

#include "lowering/fx2d/rig.hpp"

namespace fx2dio::to_fx2d {

/// A spring and damper in absolute terms, linear or angular.
struct Stiffness {
  double k = 0;
  double damping = 0;
};

/// Limits that count from the start. Box2D lets a joint rest a little past a limit, where Fx2D
/// would throw it back, so a limit gives way by up to `play`.
inline Range limits_from(double start, double lower, double upper, double play) {
  Range range{lower - start, upper - start};
  const bool locked = upper - lower < play;
  if (range.lower > 0 && range.lower < play) range = {0, locked ? upper - lower : range.upper};
  if (range.upper < 0 && range.upper > -play) range = {locked ? lower - upper : range.lower, 0};
  return range;
}
inline constexpr double shortest_span = 0.02;  // m; below this a strut's direction means little
inline constexpr double unnoticed_gap = 0.01;  // m or rad
inline constexpr double linear_play = 0.02;    // m
inline constexpr double angular_play = 0.05;   // rad

// Of the stiffest spring that one substep can bear.
inline constexpr double soft_stop = 0.04;
inline constexpr double firm_stop = 0.25;
constexpr double stop_stiffness(double bearable, double firmness) {
  return firmness * bearable / (substep * substep);
}

/// What a velocity motor comes to push with when it cannot move.
inline double stalled_effort(const Servo& motor) {
  return motor.i > 0 ? motor.max_effort
                     : std::min(motor.max_effort, motor.p * std::abs(motor.target));
}

/// An explicit damper that takes out a whole speed in one substep is on the edge of ringing.
inline constexpr double stable_share = 0.8;
constexpr double stable_gain(double bearable) { return stable_share * bearable / substep; }

/// One source joint on its way to becoming hinges and sliders.
class Linkage {
 public:
  /// `motors_on` counts the motors that act on each source body, which share what it can bear.
  Linkage(Scene& scene, Context& context, const Joint& source, const std::vector<int>& motors_on);

  void build(const Revolute& kind);
  void build(const Prismatic& kind);
  void build(const Distance& kind);
  void build(const Wheel& kind);
  void build(const Weld& kind);
  void build(const Rope& kind);
  void build(const Friction& kind);
  void build(const MotorJoint& kind);
  void build(const Pulley& kind);
  void build(const Gear& /*kind*/) const { dropped(); }
  void build(const Mouse& kind);

 private:
  // Reporting, in linkage.cpp.
  void emulated(std::string_view as) const;
  void approximated(std::string_view how) const;
  void dropped() const;
  void report_gap(double gap, std::string_view unit) const;
  /// A limit counted from `start`. An inverted one is reported and put in order.
  Range range_of(const Limit& limit, double start, double play) const;

  // What the parts can bear, in linkage.cpp.
  /// The most inertia that a motor between the two entities may assume and stay stable.
  double motor_inertia() const;
  /// The like for a force between two entities that are each held by one end's body.
  double motor_mass(double link_a, double link_b) const;
  double motor_mass(Vec2 on_a, double link_a, Vec2 on_b, double link_b) const;
  /// The mass that the source's engine scales a spring by, along `axis` at the anchors.
  double spring_mass(Vec2 axis, Vec2 on_a) const;
  Stiffness stiffness_of(const Spring& spring, double mass, double bearable) const;
  /// The servos of a spring whose rest is at `rest`.
  static std::vector<Servo> spring_servos(Stiffness stiffness, double rest, double max = unlimited);
  /// The mass of a link at `at` on an entity: heavy enough to be stiff, light enough not to show.
  double link_mass(int entity, Vec2 at, double wanted) const;
  /// The masses of links at both anchors, each up to `wanted` if its body can spare that.
  std::array<double, 2> end_masses(Vec2 on_a, Vec2 on_b, double wanted = 0) const;
  /// Makes `a_` an entity without a shape if the pair is meant to collide, as no jointed pair does.
  void keep_colliding();

  // Hinges, in hinges.cpp.
  Servo drive(const Motor& motor, double bearable, bool limited) const;
  std::optional<Servo> turning_motor(const Motor& motor, bool limited = false) const;
  static std::vector<Servo> stop_servos(Range range, double bearable, double firmness);
  /// In place of Fx2D's own limit, which pushes the wrong way. `servos` holds the pin's motor, if
  /// any, and gets those of the stops.
  void add_stops(Vec2 pivot, Range range, std::vector<Servo>& servos);
  void stop_with_strut(Vec2 pivot, Range range);
  void close_gap();

  // Sliders and struts, in sliders.cpp, struts.cpp and pulleys.cpp.
  int add_carriage(Vec2 toward, double carried_mass);
  /// The stops of a slider that has this motor; none if its bare limit does better.
  std::vector<Servo> slider_stops(Range range, double bearable,
                                  const std::optional<Servo>& motor) const;
  void rod(Vec2 on_a, Vec2 on_b);
  /// Two links, one pinned to each body, that slide along the line between the anchors.
  struct Strut {
    int tail;
    int head;
    Vec2 axis;
    double bearable;
  };
  Strut add_strut(Vec2 on_a, Vec2 on_b, double damping = 0);
  /// Limits the strut's travel, without the bounce that its light links would give a bare limit.
  void cushion(const Strut& strut, Range travel);
  /// For a target that has distance and rope joints of its own.
  void keep_native_form(const JointKind& kind);
  void build_range(Range lengths, const Spring& spring, double rest_length);

  // Joints that only push, in pushers.cpp.
  /// An axis that needs no torque on the base and along which the load mostly lies.
  Vec2 gantry_axis(int base, int target, Vec2 at) const;
  void add_brakes(double max_force);

  Context& context_;
  const Joint& source_;
  const std::vector<int>& motors_on_;
  std::string label_;
  Rig rig_;
  int a_;
  int b_;
  Vec2 on_a_;  // the anchors, in the world
  Vec2 on_b_;
  double link_share_ = 0;
};

}  // namespace fx2dio::to_fx2d
