#include "solver/impulse/joint_corrector.hpp"

#include "solver/impulse/tolerances.hpp"

namespace fx2dio::solver {
namespace {

// An error, in m or rad, that one correction leaves nothing of.
constexpr float negligible_error = 1e-4F;

/// How much of a rigid condition's error one pass removes; nothing for a limit that is not reached.
std::optional<float> correction_for(const Condition& condition, float value) {
  const Gauge gauge = condition.coordinate.gauge;
  const bool angular = condition.coordinate.is_angle();
  if (condition.law == Law::lock && gauge != Gauge::distance) return value;

  const float most = angular ? max_angular_correction : max_linear_correction;
  if (law_in_effect(condition) == Law::lock)
    return std::clamp(value - condition.lower, -most, most);
  const float slop = angular ? angular_slop : (gauge == Gauge::distance ? 0 : linear_slop);
  if (value <= condition.lower) return std::clamp(value - condition.lower + slop, -most, 0.0F);
  if (value >= condition.upper) return std::clamp(value - condition.upper - slop, 0.0F, most);
  return std::nullopt;
}

}  // namespace

JointCorrector::JointCorrector(const Mechanism& mechanism, Bodies& bodies)
    : mechanism_(mechanism), bodies_(bodies), known_turns_(bodies.frames.size()) {
  std::ranges::transform(bodies.frames, known_turns_.begin(), &Frame::turn);
}

inline void JointCorrector::nudge(int body, const Twist& move) {
  Frame& frame = bodies_.frames[body];
  frame.position += move.linear();
  if (std::abs(move.angular) <= slight_angle) {
    frame.turn = turned_slightly(frame.turn, move.angular);
  } else {
    catch_up(body);
    set_angle(body, bodies_.angles[body] + move.angular);
  }
}

float JointCorrector::correct_conditions(const Linkage& linkage, Block& block, Gradient& moves) {
  float worst = 0;
  for (const Condition& condition : mechanism_.conditions_of(linkage)) {
    if (condition.law == Law::drive) continue;
    if (condition.coordinate.is_angle()) {
      catch_up(linkage.a);
      catch_up(linkage.b);
    }
    Reading reading = read(condition.coordinate, bodies_);
    const std::optional<float> error = correction_for(condition, reading.value);
    if (!error) continue;
    const float left = *error + reading.gradient.rate(moves.a, moves.b);
    const float mass = reciprocal(block.free(reading.gradient));
    moves.a -= (mass * left) * (bodies_.mobilities[linkage.a] * reading.gradient.a);
    moves.b -= (mass * left) * (bodies_.mobilities[linkage.b] * reading.gradient.b);
    block.hold(reading.gradient, mass);
    worst = std::max(worst, std::abs(*error));
  }
  return worst;
}

inline bool JointCorrector::correct(const Linkage& linkage) {
  const Twist& mobility_a = bodies_.mobilities[linkage.a];
  const Twist& mobility_b = bodies_.mobilities[linkage.b];
  const Frame& a = bodies_.frames[linkage.a];
  const Frame& b = bodies_.frames[linkage.b];
  const Vec arm_a = rotate(a.turn, linkage.pin.anchor_a);
  const Vec arm_b = rotate(b.turn, linkage.pin.anchor_b);
  PinMass mass;
  Gradient moves;
  float worst = 0;
  if (linkage.pin.law == Law::lock) {
    const Vec error = (b.position - a.position) + (arm_b - arm_a);
    mass = {arm_a, arm_b, mobility_a, mobility_b};
    const Vec push = mass.times(error);
    moves = {mobility_a * push_at(arm_a, push), mobility_b * push_at(arm_b, -push)};
    worst = taxicab(error);
  }
  if (linkage.condition_count > 0) {
    Block block(mobility_a, mobility_b);
    if (linkage.pin.law == Law::lock) block.hold_pin(arm_a, arm_b, mass);
    worst = std::max(worst, correct_conditions(linkage, block, moves));
  }
  if (worst < negligible_error) return false;
  nudge(linkage.a, moves.a);
  nudge(linkage.b, moves.b);
  return true;
}

bool JointCorrector::correct(const Coupling& coupling) {
  for (const Coordinate& coordinate : coupling.coordinates) {
    catch_up(coordinate.a);
    catch_up(coordinate.b);
  }
  const CouplingReading reading(coupling, bodies_);
  if (std::abs(reading.error) < negligible_error) return false;
  const float push = -reading.error * reciprocal(reading.response);
  for (std::size_t i = 0; i < reading.bodies.size(); ++i)
    nudge(reading.bodies[i], push * (bodies_.mobilities[reading.bodies[i]] * reading.gradients[i]));
  return true;
}

bool JointCorrector::correct(std::span<const int> order) {
  bool moved = false;
  for (const int index : order) {
    const Linkage& linkage = mechanism_.linkages[index];
    if ((bodies_.awake[linkage.a] | bodies_.awake[linkage.b]) != 0) moved |= correct(linkage);
  }
  for (const Coupling& coupling : mechanism_.couplings) moved |= correct(coupling);
  return moved;
}

}  // namespace fx2dio::solver
