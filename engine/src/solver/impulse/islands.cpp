#include "solver/impulse/islands.hpp"

#include <utility>

#include "solver/impulse/tolerances.hpp"

namespace fx2dio::solver {
namespace {

constexpr std::size_t most_contacts_in_order = 32;

}  // namespace

void Islands::Graph::add(int a, int b, int contact) {
  const int first = static_cast<int>(links.size());
  links.push_back({b, contact, std::exchange(newest[a], first)});
  links.push_back({a, contact, std::exchange(newest[b], first + 1)});
}

Islands::Islands(Simulation& simulation)
    : simulation_(simulation),
      numbers_(simulation.bodies.traits.size()),
      explored_(numbers_.size()) {
  joints_.newest.assign(numbers_.size(), no_index);
  for (const auto& [a, b] : simulation.mechanism.joined) joints_.add(a, b, idle_contact);
  Colouring colouring(simulation.bodies);
  for (const Linkage& linkage : simulation.mechanism.linkages)
    coloured_linkages_.emplace_back(colouring.first_free(linkage.a, linkage.b),
                                    coloured_linkages_.size());
  std::ranges::sort(coloured_linkages_);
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
  const Bodies& bodies = simulation_.bodies;
  for (auto seed = bodies.movers.rbegin(); seed != bodies.movers.rend(); ++seed) {
    if (bodies.awake[*seed] != 0 && numbers_[*seed] == 0) explore(*seed);
  }
  for (const auto& [colour, index] : coloured_linkages_) {
    const Linkage& linkage = simulation_.mechanism.linkages[index];
    if (numbers_[linkage.a] != 0 || numbers_[linkage.b] != 0) linkages_.push_back(index);
  }
}

template <class Visit>
void Islands::follow(const Graph& graph, int body, Visit visit) {
  for (int index = graph.newest[body]; index != no_index; index = graph.links[index].next) {
    const Link& link = graph.links[index];
    if (explored_[link.other] != 0) continue;
    visit(link);
    if (numbers_[link.other] != 0 || simulation_.bodies.traits[link.other].type == BodyType::fixed)
      continue;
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
      contacts_.push_back({link.contact, body, link.other});
    });
    follow(joints_, body, [](const Link&) {});
  }
  ends_.push_back(bodies_.size());

  if (contacts_.size() - first_contact <= most_contacts_in_order) {
    for (auto& member : std::span(contacts_).subspan(first_contact)) member.in_order = true;
  }
}

void Islands::settle() {
  if (!simulation_.rules.allow_sleep) return;
  Bodies& bodies = simulation_.bodies;

  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    const auto island = std::span(bodies_).first(end).subspan(std::exchange(start, end));
    float rested = infinity;
    for (const int body : island) {
      bodies.time_rest(body, impulse_resting_spin, simulation_.substep);
      rested = std::min(rested, bodies.rest_times[body]);
    }
    if (rested < time_to_sleep) continue;

    for (const int body : island) {
      bodies.put_to_sleep(body);
      bodies.velocities[body] = {};
    }
  }
}

}  // namespace fx2dio::solver
