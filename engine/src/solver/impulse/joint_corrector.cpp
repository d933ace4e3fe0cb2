#include "solver/impulse/joint_corrector.hpp"

#include "solver/tolerances.hpp"

namespace fx2dio::solver {
namespace {

/// How far past a limit no correction is made. A rope has no such play.
float play_of(const Condition& condition) {
  const bool stop =
      law_in_effect(condition) == Law::limit && condition.coordinate.gauge != Gauge::distance;
  return stop ? slop_of(condition.coordinate) : 0;
}

/// How much of a rigid condition's error one pass removes; nothing for a limit that is not reached.
std::optional<float> correction_for(const Condition& condition, float value) {
  const Gauge gauge = condition.coordinate.gauge;
  const bool angular = condition.coordinate.is_angle();
  if (condition.law == Law::lock && gauge != Gauge::distance) return value;

  const float most = angular ? max_angular_correction : max_linear_correction;
  if (law_in_effect(condition) == Law::lock)
    return std::clamp(value - condition.lower, -most, most);
  const float play = play_of(condition);
  if (value <= condition.lower) return std::clamp(value - condition.lower + play, -most, 0.0F);
  if (value >= condition.upper) return std::clamp(value - condition.upper - play, 0.0F, most);
  return std::nullopt;
}

}  // namespace

JointCorrector::JointCorrector(const Mechanism& mechanism, Bodies& bodies)
    : mechanism_(mechanism), bodies_(bodies), known_turns_(bodies.frames.size()) {
  std::ranges::transform(bodies.frames, known_turns_.begin(), &Frame::turn);
}

inline void JointCorrector::nudge(int body, Twist by) {
  // As a branch, this spares the next joint the wait for a body that stays where it is.
  if (bits_of(by.lanes != 0) == 0) return;
  Frame& frame = bodies_.frames[body];
  if (std::abs(by.angular()) <= slight_angle) {
    turn_slightly(frame, lanes_of(frame) + by.lanes, splat(by.angular()));
  } else {
    catch_up(body);
    move(body, by);
  }
}

bool JointCorrector::correct_conditions(const Linkage& linkage, Block& block, Gradient& moves) {
  bool loose = false;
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
    const float mass = reciprocal(block.free(reading.gradient) -
                                  overlooked_response(condition.coordinate, bodies_));
    moves.a -= (mass * left) * (bodies_.mobilities[linkage.a] * reading.gradient.a);
    moves.b -= (mass * left) * (bodies_.mobilities[linkage.b] * reading.gradient.b);
    block.hold(reading.gradient, mass);
    loose |= std::abs(*error) > slop_of(condition.coordinate) - play_of(condition);
  }
  return loose;
}

// Box2D turns a hinge back within its limit about the centres of mass, and then closes the pin.
bool JointCorrector::correct_limit(const Linkage& hinge) {
  Block block(bodies_.mobilities[hinge.a], bodies_.mobilities[hinge.b]);
  Gradient moves;
  const bool loose = correct_conditions(hinge, block, moves);
  nudge(hinge.a, moves.a);
  nudge(hinge.b, moves.b);
  return loose;
}

inline bool JointCorrector::correct(const Linkage& linkage) {
  bool loose = linkage.limited_hinge && correct_limit(linkage);
  const Twist& mobility_a = bodies_.mobilities[linkage.a];
  const Twist& mobility_b = bodies_.mobilities[linkage.b];
  const Frame& a = bodies_.frames[linkage.a];
  const Frame& b = bodies_.frames[linkage.b];
  const Vec arm_a = rotate(a.turn, linkage.pin.anchor_a);
  const Vec arm_b = rotate(b.turn, linkage.pin.anchor_b);
  PinMass mass;
  Gradient moves;
  if (linkage.pin.law == Law::lock) {
    const Vec error = (b.position - a.position) + (arm_b - arm_a);
    mass = {arm_a, arm_b, mobility_a, mobility_b};
    const Vec push = mass.times(error);
    moves = {mobility_a * push_at(arm_a, push), mobility_b * push_at(arm_b, -push)};
    loose |= dot(error, error) > linear_slop * linear_slop;
  }
  if (linkage.condition_count > 0 && !linkage.limited_hinge) {
    Block block(mobility_a, mobility_b);
    if (linkage.pin.law == Law::lock) block.hold_pin(arm_a, arm_b, mass);
    loose |= correct_conditions(linkage, block, moves);
  }
  nudge(linkage.a, moves.a);
  nudge(linkage.b, moves.b);
  return loose;
}

bool JointCorrector::correct(const Coupling& coupling) {
  for (const Coordinate& coordinate : coupling.coordinates) {
    catch_up(coordinate.a);
    catch_up(coordinate.b);
  }
  const CouplingReading reading(coupling, bodies_);

  const float push = -reading.error * reciprocal(reading.response);
  for (std::size_t i = 0; i < reading.bodies.size(); ++i)
    nudge(reading.bodies[i], push * (bodies_.mobilities[reading.bodies[i]] * reading.gradients[i]));
  return std::abs(reading.error) > linear_slop;
}

[[gnu::flatten]] void JointCorrector::correct(std::span<const int> linkages,
                                              const Progress& progress) {
  const auto visit = [&](const auto& joint, int a, int b) {
    const int island = progress.island_of(a, b);
    if (!progress.is_done(island) && correct(joint)) progress.ask_for_another(island);
  };
  for (const int index : linkages) {
    const Linkage& linkage = mechanism_.linkages[index];
    visit(linkage, linkage.a, linkage.b);
  }
  for (const Coupling& coupling : mechanism_.couplings)
    visit(coupling, coupling.coordinates[0].b, coupling.coordinates[1].b);
}

}  // namespace fx2dio::solver
