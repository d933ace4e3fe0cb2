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
  tasks_.reserve(waves.size());
  for (const auto& [wave, linkage] : waves) tasks_.push_back(task_for(*linkage));
}

JointProjector::Task JointProjector::task_for(const Linkage& linkage) const {
  const Vec a = linkage.pin.anchor_a;
  const Vec b = linkage.pin.anchor_b;
  const Twist of_a = bodies_.traits[linkage.a].mobility;
  const Twist of_b = bodies_.traits[linkage.b].mobility;
  return {Float4{a.x, a.x, b.x, b.x},
          Float4{-a.y, a.y, -b.y, b.y},
          Float4{of_a.x(), of_a.y(), of_b.x(), of_b.y()},
          Float4{of_a.angular(), 0, of_b.angular(), 0},
          mechanism_.conditions_of(linkage),
          linkage.a,
          linkage.b,
          linkage.compliance.value_or(joint_compliance) * per_time_squared_,
          linkage.pin.law == Law::lock};
}

inline void JointProjector::correct(int body, Twist move) {
  if (bodies_.traits[body].yields) poses_.correct(body, move);
}

inline void JointProjector::remove(int a, int b, const Gradient& gradient, float error,
                                   float softness) {
  const Twist move_a = bodies_.mobilities[a] * gradient.a;
  const Twist move_b = bodies_.mobilities[b] * gradient.b;
  const float push = -error * reciprocal(gradient.rate(move_a, move_b) + softness);
  correct(a, push * move_a);
  correct(b, push * move_b);
}

// A pin is one constraint, along its error. Left at the error's length, the gradient needs no root.
inline void JointProjector::project_pin(const Task& task) {
  const Float4 a = lanes_of(bodies_.frames[task.a]);
  const Float4 b = lanes_of(bodies_.frames[task.b]);
  const Float4 arms = __builtin_shufflevector(a, b, 2, 3, 6, 7) * task.anchors_x +
                      __builtin_shufflevector(a, b, 3, 2, 7, 6) * task.anchors_y;
  const Float4 anchors = __builtin_shufflevector(a, b, 0, 1, 4, 5) + arms;
  const Float4 pulls = swap_halves(anchors) - anchors;
  const Float4 squares = pulls * pulls;
  const Float4 error_squared = squares + swap_neighbours(squares);
  if (error_squared[0] < tiny_distance * tiny_distance) return;

  const Float4 products = arms * swap_neighbours(pulls);
  const Float4 levers = products - swap_neighbours(products);
  const Float4 turns = task.inverse_inertias * levers;
  const Float4 shares = turns * levers + task.inverse_masses * error_squared;
  const float response = (shares + swap_halves(shares))[0] + task.softness * error_squared[0];
  const float push = error_squared[0] / response;
  const Float4 shifts = task.inverse_masses * pulls;
  correct(task.a, push * __builtin_shufflevector(shifts, turns, 0, 1, 4, 5));
  correct(task.b, push * __builtin_shufflevector(shifts, turns, 2, 3, 6, 7));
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
    correct(body, push * (bodies_.mobilities[body] * reading.gradients[i]));
  }
}

[[gnu::flatten]] void JointProjector::project() {
  for (const Task& task : tasks_) {
    if (task.pinned) project_pin(task);
    for (const Condition& condition : task.conditions) {
      if (condition.law != Law::drive) project(condition, task.softness);
    }
  }
  for (const Coupling& coupling : mechanism_.couplings) project(coupling);
}

}  // namespace fx2dio::solver
