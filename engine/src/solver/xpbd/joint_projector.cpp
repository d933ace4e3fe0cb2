#include "solver/xpbd/joint_projector.hpp"

#include "solver/collision/features.hpp"
#include "solver/contacts/colouring.hpp"

namespace fx2dio::solver {
namespace {

constexpr float joint_compliance = 1e-7F;  // m/N
// How far past a limit a joint goes before anything stops it.
constexpr float angular_slack = 0.01F;  // rad
constexpr float linear_slack = 1e-4F;   // m

}  // namespace

JointProjector::JointProjector(Simulation& simulation, Poses& poses)
    : mechanism_(simulation.mechanism),
      quirks_(simulation.rules.quirks),
      bodies_(simulation.bodies),
      poses_(poses),
      per_time_squared_(1 / (simulation.substep * simulation.substep)) {
  Colouring colouring(bodies_);
  std::vector<std::pair<int, const Linkage*>> waves;
  for (const Linkage& linkage : mechanism_.linkages)
    waves.emplace_back(colouring.next_in_order(linkage.a, linkage.b), &linkage);
  std::ranges::sort(waves);
  linkages_.reserve(waves.size());
  for (const auto& [wave, linkage] : waves) linkages_.push_back(*linkage);
}

inline void JointProjector::remove(int a, int b, const Gradient& gradient, float error,
                                   float softness) {
  const Twist move_a = bodies_.mobilities[a] * gradient.a;
  const Twist move_b = bodies_.mobilities[b] * gradient.b;
  const float push = -error * reciprocal(gradient.rate(move_a, move_b) + softness);
  if (bodies_.traits[a].yields) poses_.correct(a, push * move_a);
  if (bodies_.traits[b].yields) poses_.correct(b, push * move_b);
}

// A pin is one constraint, along its error. Left at the error's length, the gradient needs no root.
inline void JointProjector::project(const Linkage& linkage, const Pin& pin, float softness) {
  const Frame& a = bodies_.frames[linkage.a];
  const Frame& b = bodies_.frames[linkage.b];
  const Vec arm_a = rotate(a.turn, pin.anchor_a);
  const Vec arm_b = rotate(b.turn, pin.anchor_b);
  const Vec error = (b.position + arm_b) - (a.position + arm_a);
  const float squared = dot(error, error);
  if (squared < tiny_distance * tiny_distance) return;
  remove(linkage.a, linkage.b, {push_at(arm_a, -error), push_at(arm_b, error)}, squared,
         softness * squared);
}

inline void JointProjector::project(const Condition& condition, float softness) {
  const Coordinate& coordinate = condition.coordinate;
  auto [gradient, error] = read(coordinate, bodies_);
  if (condition.law == Law::limit) {
    const float slack = coordinate.is_angle() ? angular_slack : linear_slack;
    error -= error < condition.lower - slack ? condition.lower - slack
                                             : std::min(error, condition.upper + slack);
    if (coordinate.is_angle() && quirks_.hinge_limits_reversed) error = -error;
    if (coordinate.gauge == Gauge::offset && quirks_.slider_limits_twist)
      gradient.a = gradient.a * Twist({1, 1}, -1);
  }
  if (error != 0) remove(coordinate.a, coordinate.b, gradient, error, softness);
}

void JointProjector::project(const Coupling& coupling) {
  const CouplingReading reading(coupling, bodies_);
  const float push = -reading.error / (reading.response + joint_compliance * per_time_squared_);
  for (std::size_t i = 0; i < reading.bodies.size(); ++i) {
    const int body = reading.bodies[i];
    poses_.correct(body, push * (bodies_.mobilities[body] * reading.gradients[i]));
  }
}

[[gnu::flatten]] void JointProjector::project() {
  for (const Linkage& linkage : linkages_) {
    const float softness = linkage.compliance.value_or(joint_compliance) * per_time_squared_;
    if (linkage.pin.law == Law::lock) project(linkage, linkage.pin, softness);
    for (const Condition& condition : mechanism_.conditions_of(linkage)) {
      if (condition.law != Law::drive) project(condition, softness);
    }
  }
  for (const Coupling& coupling : mechanism_.couplings) project(coupling);
}

}  // namespace fx2dio::solver
