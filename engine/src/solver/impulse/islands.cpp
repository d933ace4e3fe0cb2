#include "solver/impulse/islands.hpp"

#include "solver/impulse/tolerances.hpp"

namespace fx2dio::solver {

Islands::Islands(Simulation& simulation)
    : simulation_(simulation),
      separate_(simulation.bodies.traits.size()),
      islands_(separate_),
      marks_(simulation.bodies.traits.size()) {}

template <class Visit>
void Islands::for_each_link(Visit visit) const {
  const auto link = [&](int a, int b) {
    const auto& traits = simulation_.bodies.traits;
    if (traits[a].type != BodyType::fixed && traits[b].type != BodyType::fixed) visit(a, b);
  };
  for (const Pair& pair : simulation_.pairs.list) {
    if (pair.contact != idle_contact) link(pair.body_a, pair.body_b);
  }
  for (const auto& [a, b] : simulation_.mechanism.joined) link(a, b);
}

template <class Test>
void Islands::mark_islands(Test test) {
  islands_ = separate_;
  for_each_link([&](int a, int b) { islands_.join(a, b); });
  for (const int body : simulation_.bodies.movers) marks_[body] = 0;
  for (const int body : simulation_.bodies.movers) {
    if (test(body)) marks_[islands_.leader(body)] = 1;
  }
}

bool Islands::spread_waking() {
  Bodies& bodies = simulation_.bodies;
  const auto is_awake = [&](int body) { return bodies.awake[body] != 0; };
  if (std::ranges::all_of(bodies.movers, is_awake)) return false;
  bool mixed = false;
  for_each_link([&](int a, int b) { mixed = mixed || is_awake(a) != is_awake(b); });
  if (!mixed) return false;

  mark_islands(is_awake);
  for (const int body : bodies.movers) {
    if (marks_[islands_.leader(body)] != 0) bodies.wake(body);
  }
  return true;
}

void Islands::settle() {
  if (!simulation_.rules.allow_sleep) return;
  Bodies& bodies = simulation_.bodies;
  const auto is_restless = [&](int body) {
    return bodies.awake[body] != 0 && bodies.rest_times[body] < time_to_sleep;
  };
  bool drowsy = false;
  for (const int body : bodies.movers) {
    if (bodies.awake[body] == 0) continue;
    bodies.time_rest(body, impulse_resting_spin, simulation_.substep);
    drowsy = drowsy || !is_restless(body);
  }
  if (!drowsy) return;

  mark_islands(is_restless);
  for (const int body : bodies.movers) {
    if (bodies.awake[body] == 0 || marks_[islands_.leader(body)] != 0) continue;
    bodies.put_to_sleep(body);
    bodies.velocities[body] = {};
  }
}

}  // namespace fx2dio::solver
