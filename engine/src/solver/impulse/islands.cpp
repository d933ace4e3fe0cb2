#include "solver/impulse/islands.hpp"

#include <utility>

#include "solver/tolerances.hpp"

namespace fx2dio::solver {
namespace {

constexpr std::size_t most_contacts_in_order = 64;

}  // namespace

void Islands::Graph::add(int a, int b, int item) {
  const int first = static_cast<int>(links.size());
  links.push_back({b, item, std::exchange(newest[a], first)});
  links.push_back({a, item, std::exchange(newest[b], first + 1)});
}

Islands::Islands(Simulation& simulation)
    : simulation_(simulation),
      numbers_(simulation.bodies.traits.size()),
      explored_(numbers_.size()),
      colouring_(simulation.bodies) {
  joints_.newest.assign(numbers_.size(), no_index);
  for (const auto& [a, b, linkage] : simulation.mechanism.joined) joints_.add(a, b, linkage);
}

void Islands::find() {
  touches_.newest.assign(numbers_.size(), no_index);
  touches_.links.clear();
  for (const Pair& pair : simulation_.pairs.list) {
    if (pair.contact != idle_contact) touches_.add(pair.body_a, pair.body_b, pair.contact);
  }
  for (const int body : bodies_) numbers_[body] = explored_[body] = 0;
  bodies_.clear();
  ends_.clear();
  contacts_.clear();
  linkages_.clear();
  drifters_.clear();
  const Bodies& bodies = simulation_.bodies;
  for (auto seed = bodies.movers.rbegin(); seed != bodies.movers.rend(); ++seed) {
    if (bodies.awake[*seed] != 0 && numbers_[*seed] == 0) explore(*seed);
  }
  std::ranges::sort(drifters_);
  drifters_.erase(std::unique(drifters_.begin(), drifters_.end()), drifters_.end());
  interleave_linkages();
}

// Each body still meets its joints in the order in which they were found.
void Islands::interleave_linkages() {
  const std::vector<Linkage>& all = simulation_.mechanism.linkages;
  waves_.clear();
  for (const int index : linkages_)
    waves_.emplace_back(colouring_.next_in_order(all[index].a, all[index].b), index);
  std::ranges::sort(waves_);
  std::ranges::transform(waves_, linkages_.begin(), &std::pair<int, int>::second);
  for (const int body : bodies_) colouring_.forget(body);
}

template <class Visit>
void Islands::follow(const Graph& graph, int body, Visit visit) {
  for (int index = graph.newest[body]; index != no_index; index = graph.links[index].next) {
    const Link& link = graph.links[index];
    if (explored_[link.other] != 0) continue;
    visit(link);
    if (numbers_[link.other] != 0) continue;
    if (simulation_.bodies.traits[link.other].type == BodyType::fixed) {
      if (std::ranges::binary_search(simulation_.bodies.drifters, link.other))
        drifters_.emplace_back(numbers_[body], link.other);
      continue;
    }
    numbers_[link.other] = numbers_[body];
    stack_.push_back(link.other);
  }
}

void Islands::explore(int seed) {
  const std::size_t first_contact = contacts_.size();
  numbers_[seed] = static_cast<int>(count()) + 1;
  stack_.push_back(seed);
  while (!stack_.empty()) {
    const int body = stack_.back();
    stack_.pop_back();
    simulation_.bodies.wake(body);
    bodies_.push_back(body);
    explored_[body] = 1;
    follow(touches_, body, [&](const Link& link) {
      contacts_.push_back({link.item, body, link.other});
    });
    follow(joints_, body, [&](const Link& link) {
      if (link.item != no_index) linkages_.push_back(link.item);
    });
  }
  ends_.push_back(bodies_.size());

  if (contacts_.size() - first_contact <= most_contacts_in_order) {
    for (auto& member : std::span(contacts_).subspan(first_contact)) member.in_order = true;
  }
}

void Islands::settle(std::span<const int> passes) {
  const Rules& rules = simulation_.rules;
  if (!rules.allow_sleep) return;
  Bodies& bodies = simulation_.bodies;

  std::size_t start = 0;
  for (int number = 1; number <= std::ssize(ends_); ++number) {
    const std::size_t end = ends_[number - 1];
    const auto island = std::span(bodies_).first(end).subspan(std::exchange(start, end));
    float rested = infinity;
    for (const int body : island) {
      bodies.time_rest(body, impulse_resting_spin, simulation_.substep);
      rested = std::min(rested, bodies.rest_times[body]);
    }
    if (rested < time_to_sleep || passes[number] > rules.position_iterations) continue;

    for (const int body : island) {
      bodies.put_to_sleep(body);
      bodies.velocities[body] = {};
    }
    for (auto held = std::ranges::lower_bound(drifters_, std::pair(number, 0));
         held != drifters_.end() && held->first == number; ++held)
      bodies.velocities[held->second] = {};
  }
}

}  // namespace fx2dio::solver
