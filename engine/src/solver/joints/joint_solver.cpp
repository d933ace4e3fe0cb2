#include "solver/joints/joint_solver.hpp"

#include <algorithm>
#include <utility>

#include "solver/tolerances.hpp"

namespace fx2dio::solver {
namespace {

bool is_closed_limit(const Condition& condition) {
  return condition.law == Law::limit &&
         std::abs(condition.upper - condition.lower) < 2 * slop_of(condition.coordinate);
}

}  // namespace

float slop_of(const Coordinate& coordinate) {
  return coordinate.is_angle() ? angular_slop : linear_slop;
}

Law law_in_effect(const Condition& condition) {
  return is_closed_limit(condition) ? Law::lock : condition.law;
}

JointSolver::JointSolver(const Mechanism& mechanism, Bodies& bodies, Drives drives)
    : mechanism_(mechanism),
      bodies_(bodies),
      drives_(drives),
      gearings_(mechanism.couplings.size()) {
  units_.reserve(mechanism.linkages.size());
  for (const Linkage& linkage : mechanism.linkages) add_unit(linkage);
}

// A row is freed from the locks that come before it. Limits come last, to have the last word.
void JointSolver::add_unit(const Linkage& linkage) {
  const int first_row = static_cast<int>(rows_.size());
  const bool jammed = std::ranges::any_of(mechanism_.conditions_of(linkage), is_closed_limit);
  for (const Law law : drives_ == Drives::alone ? std::array{Law::drive, Law::lock, Law::limit}
                                                : std::array{Law::lock, Law::drive, Law::limit}) {
    if (law == Law::drive && jammed) continue;
    for (int i = 0; i < linkage.condition_count; ++i) {
      const int condition = linkage.first_condition + i;
      if (law_in_effect(mechanism_.conditions[condition]) == law)
        rows_.push_back({.condition = condition});
    }
  }

  units_.push_back(
      {linkage.a, linkage.b, first_row, static_cast<int>(rows_.size()), linkage.pin.law});
}

// A spring is a soft constraint (Catto, GDC 2011), tuned to the mass that it acts on.
JointSolver::Aim JointSolver::aim_of(const Drive& drive, float error, float response, float time) {
  if (drive.frequency == 0) return {drive.correction / time * error - drive.speed, 0};
  const float firmness = 2 * drive.damping_ratio + time * drive.frequency;
  return {error * drive.frequency / firmness, response / (time * drive.frequency * firmness)};
}

[[gnu::flatten]] void JointSolver::prepare(std::span<const int> linkages, float time, bool warm) {
  order_ = linkages;
  if (!warm) {
    for (Unit& unit : units_) unit.impulse = {};
    for (Row& row : rows_) row.impulse = 0;
    for (Gearing& gearing : gearings_) gearing.impulse = 0;
  }
  for (const int linkage : order_) {
    Unit& unit = units_[linkage];
    if (unit.pin != Law::none) prepare_pin(unit, mechanism_.linkages[linkage].pin, time);
    if (unit.first_row != unit.end_row) {
      // The pin starts from all that it carried, however the rows now share that with it.
      unit.impulse += carried_by_rows(unit);
      prepare_rows(unit, time);
      unit.impulse -= carried_by_rows(unit);
    }
    start_warm(unit);
  }
  for (std::size_t i = 0; i < gearings_.size(); ++i) {
    gearings_[i].reading = {mechanism_.couplings[i], bodies_};
    push(gearings_[i], gearings_[i].impulse);
  }
}

void JointSolver::prepare_pin(Unit& unit, const Pin& pin, float time) {
  const Frame& a = bodies_.frames[unit.a];
  const Frame& b = bodies_.frames[unit.b];
  const Twist& mobility_a = bodies_.mobilities[unit.a];
  const Twist& mobility_b = bodies_.mobilities[unit.b];
  unit.arm_a = rotate(a.turn, pin.anchor_a);
  unit.arm_b = rotate(b.turn, pin.anchor_b);
  if (pin.law == Law::drive) {
    const Vec error =
        (b.position - a.position) + (unit.arm_b - unit.arm_a) - rotate(a.turn, pin.offset);
    const Aim aim = aim_of(pin.drive, 1, mobility_a.x() + mobility_b.x(), time);
    unit.bias = aim.bias * error;
    unit.softness = aim.softness;
    unit.most = pin.drive.max_effort * time;
  }
  unit.mass = {unit.arm_a, unit.arm_b, mobility_a, mobility_b, unit.softness};
  unit.swing_a = {left_of(unit.arm_a), 0};
  unit.swing_b = {left_of(unit.arm_b), 0};
  const std::array<Vec, 2> cures{{{-unit.mass.xx, -unit.mass.xy}, {-unit.mass.xy, -unit.mass.yy}}};
  for (std::size_t axis = 0; axis < cures.size(); ++axis) {
    unit.cure[axis] = {cures[axis], 0};
    unit.effect[axis] = {mobility_a * push_at(unit.arm_a, -cures[axis]),
                         mobility_b * push_at(unit.arm_b, cures[axis])};
  }
}

void JointSolver::prepare_rows(const Unit& unit, float time) {
  Block block(bodies_.mobilities[unit.a], bodies_.mobilities[unit.b]);
  if (unit.pin == Law::lock) block.hold_pin(unit.arm_a, unit.arm_b, unit.mass);
  for (int index = unit.first_row; index < unit.end_row; ++index) {
    Row& row = rows_[index];
    const Condition& condition = mechanism_.conditions[row.condition];
    const Reading reading = read(condition.coordinate, bodies_);
    const Law law = law_in_effect(condition);
    const float overlooked = overlooked_response(condition.coordinate, bodies_);
    row.least = -infinity;
    row.most = infinity;
    if (law == Law::drive) {
      row.aim = aim_of(condition.drive, reading.value,
                       block.response(reading.gradient) - overlooked, time);
      // As in Box2D, a negative bound makes a motor push that hard all the time.
      row.least = -condition.drive.max_effort * time;
      row.most = std::abs(row.least);
    } else if (law == Law::limit) {
      const bool low = reading.value - condition.lower < condition.upper - reading.value;
      const float room = low ? reading.value - condition.lower : condition.upper - reading.value;
      // A rope sees its end coming. The other limits act only once they are passed.
      if (room > 0 && condition.coordinate.gauge != Gauge::distance) {
        row.mass = row.impulse = 0;
        continue;
      }
      row.aim.bias = (low ? 1.0F : -1.0F) * std::max(room, 0.0F) / time;
      (low ? row.least : row.most) = 0;
    }
    row.gradient = reading.gradient;
    const bool alone = law == Law::drive && drives_ == Drives::alone;
    const float response = alone ? block.response(row.gradient) : block.free(row.gradient);
    row.mass = response > 0 ? 1 / (response - overlooked + row.aim.softness) : 0;
    row.impulse = response > 0 ? std::clamp(row.impulse, row.least, row.most) : 0;
    if (law == Law::lock) block.hold(row.gradient, reciprocal(response));
  }
}

// Only angles go with a locked pin, so whatever their rows push along x and y goes through it.
Twist JointSolver::carried_by_rows(const Unit& unit) const {
  if (unit.pin != Law::lock) return {};
  Vec carried;
  for (int index = unit.first_row; index < unit.end_row; ++index)
    carried += rows_[index].impulse * rows_[index].gradient.b.linear();
  return {carried, 0};
}

void JointSolver::start_warm(const Unit& unit) {
  Gradient total{push_at(unit.arm_a, -unit.impulse.linear()),
                 push_at(unit.arm_b, unit.impulse.linear())};
  for (int index = unit.first_row; index < unit.end_row; ++index) {
    total.a += rows_[index].impulse * rows_[index].gradient.a;
    total.b += rows_[index].impulse * rows_[index].gradient.b;
  }
  bodies_.velocities[unit.a] += bodies_.mobilities[unit.a] * total.a;
  bodies_.velocities[unit.b] += bodies_.mobilities[unit.b] * total.b;
}

inline Float4 JointSolver::solve(Unit& unit) {
  Twist a = bodies_.velocities[unit.a];
  Twist b = bodies_.velocities[unit.b];
  const Twist& mobility_a = bodies_.mobilities[unit.a];
  const Twist& mobility_b = bodies_.mobilities[unit.b];
  for (int index = unit.first_row; index < unit.end_row; ++index) {
    Row& row = rows_[index];
    if (row.mass == 0) continue;
    const float excess = row.gradient.rate(a, b) + (row.aim.bias + row.aim.softness * row.impulse);
    float change = -row.mass * excess;
    // As branches, these let a row that is within its bounds, or stays on one, hold up no other.
    if (row.impulse + change < row.least || row.impulse + change > row.most) {
      change = std::clamp(row.impulse + change, row.least, row.most) - row.impulse;
      if (change == 0) continue;
    }
    a += change * (mobility_a * row.gradient.a);
    b += change * (mobility_b * row.gradient.b);
    row.impulse += change;
  }
  const Twist slip = (b + b.angular() * unit.swing_b) - (a + a.angular() * unit.swing_a);
  if (unit.pin == Law::lock) {
    unit.impulse += slip.x() * unit.cure[0] + slip.y() * unit.cure[1];
    a += slip.x() * unit.effect[0].a + slip.y() * unit.effect[1].a;
    b += slip.x() * unit.effect[0].b + slip.y() * unit.effect[1].b;
  } else if (unit.pin == Law::drive) {
    const Vec given = unit.impulse.linear();
    Vec total = given - unit.mass.times(slip.linear() + unit.bias + unit.softness * given);
    if (length(total) > unit.most) total = unit.most * normalized(total);
    unit.impulse = {total, 0};
    a -= mobility_a * push_at(unit.arm_a, total - given);
    b += mobility_b * push_at(unit.arm_b, total - given);
  }
  const auto commit = [&](int body, const Twist& mobility, const Twist& velocity) {
    // Joints that share a fixed body would otherwise wait for one another.
    if (bits_of(mobility.lanes != 0) == 0) return Float4{};
    return magnitude((velocity - std::exchange(bodies_.velocities[body], velocity)).lanes);
  };
  return greater(commit(unit.a, mobility_a, a), commit(unit.b, mobility_b, b));
}

[[gnu::flatten]] float JointSolver::solve() {
  Float4 unrest{};
  for (const int linkage : order_) unrest = greater(unrest, solve(units_[linkage]));
  for (Gearing& gearing : gearings_) {
    const CouplingReading& reading = gearing.reading;
    float rate = 0;
    for (std::size_t i = 0; i < reading.bodies.size(); ++i)
      rate += sum(reading.gradients[i] * bodies_.velocities[reading.bodies[i]]);
    const float change = -rate * reciprocal(reading.response);
    gearing.impulse += change;
    push(gearing, change);
    unrest = greater(unrest, splat(std::abs(change) * reading.response));
  }
  return greatest(unrest);
}

void JointSolver::push(const Gearing& gearing, float impulse) {
  const CouplingReading& reading = gearing.reading;
  for (std::size_t i = 0; i < reading.bodies.size(); ++i) {
    const int body = reading.bodies[i];
    bodies_.velocities[body] += impulse * (bodies_.mobilities[body] * reading.gradients[i]);
  }
}

}  // namespace fx2dio::solver
