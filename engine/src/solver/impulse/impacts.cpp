#include "solver/impulse/impacts.hpp"

#include "solver/tolerances.hpp"

namespace fx2dio::solver {
namespace {

constexpr int most_impacts = 8;  // of one body in one step
constexpr int most_pushes = 20;
constexpr float settled_overlap = 1.5F * linear_slop;

Box box_of(const Piece& piece, const Sweep& sweep) {
  return merged(box_of(piece, sweep.from), box_of(piece, sweep.to));
}

}  // namespace

Impacts::Impacts(Simulation& simulation, JointCorrector& corrector)
    : simulation_(simulation),
      bodies_(simulation.bodies),
      corrector_(corrector),
      solver_(simulation.rules, simulation.bodies, simulation.instructions),
      starts_(bodies_.frames.size()),
      contacts_{simulation.pairs.contacts[idle_contact]} {
  for (int body = 0; body < bodies_.ground; ++body) {
    restart(body, 0);
    has_kinematic_ = has_kinematic_ || bodies_.traits[body].type == BodyType::kinematic;
  }
}

void Impacts::begin_step() {
  for (const int body : bodies_.movers) restart(body, 0);
  for (const int body : bodies_.drifters) restart(body, 0);
}

void Impacts::restart(int body, float time) {
  Start& start = starts_[body];
  start.frame = bodies_.frames[body];
  start.angle = bodies_.angles[body];
  start.time = time;
}

Sweep Impacts::sweep_of(int body) const {
  const Start& start = starts_[body];
  return {start.frame, bodies_.frames[body], start.angle, bodies_.angles[body], start.time};
}

std::optional<float> Impacts::impact_time(const Piece& a, const Piece& b) const {
  const Sweep sweep_a = sweep_of(a.body);
  const Sweep sweep_b = sweep_of(b.body);
  return time_of_impact(a, sweep_a, b, sweep_b, std::max(sweep_a.start, sweep_b.start));
}

void Impacts::find_suspects() {
  suspects_.clear();
  const Pairs& pairs = simulation_.pairs;
  for (const Pair& pair : pairs.list) {
    if (!pair.swept || !pairs.is_stirring(pair) || pairs.strayed(pair) <= pair.impact_room)
      continue;
    const BodyTraits& a = bodies_.traits[pair.body_a];
    const bool first = a.type == BodyType::dynamic &&
                       (a.bullet || bodies_.traits[pair.body_b].type != BodyType::dynamic);
    const int body = first ? pair.body_a : pair.body_b;
    if (!suspects_.empty() && suspects_.back() == body) continue;
    simulation_.work += 40;
    if (impact_time(simulation_.pieces[pair.a], simulation_.pieces[pair.b]))
      suspects_.push_back(body);
  }
  std::ranges::sort(suspects_);
  suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
}

void Impacts::find_candidates(int body) {
  const Pieces& pieces = simulation_.pieces;
  const BroadPhase& broad_phase = simulation_.pairs.broad_phase;
  const bool bullet = bodies_.traits[body].bullet;
  const Sweep sweep = sweep_of(body);
  candidates_.clear();
  for (int own = pieces.first_of(body); own < pieces.first_of(body + 1); ++own) {
    const Piece& piece = pieces[own];
    if (pieces.material(piece).surface.sensor) continue;
    const Box swept = box_of(piece, sweep);
    const auto consider = [&](int index) {
      const Piece& other = pieces[index];
      if (!bullet && bodies_.traits[other.body].type == BodyType::dynamic) return;
      if (pieces.material(other).surface.sensor || !broad_phase.may_collide(piece, other)) return;
      if (!overlap(swept, box_of(other, sweep_of(other.body)))) return;
      const auto [a, b] = goes_first(piece, other) ? std::pair(own, index) : std::pair(index, own);
      candidates_.push_back({a, b, other.body, impact_time(pieces[a], pieces[b])});
    };

    broad_phase.fixed_tree().for_each_within(swept, consider);
    if (bullet || has_kinematic_) broad_phase.moving_tree().for_each_within(swept, consider);
  }
  simulation_.work +=
      30 * (pieces.first_of(body + 1) - pieces.first_of(body)) + 60 * candidates_.size();
}

bool Impacts::add_contact(const Candidate& candidate, float time) {
  const Piece& a = simulation_.pieces[candidate.a];
  const Piece& b = simulation_.pieces[candidate.b];
  const Manifold manifold =
      manifold_of(a, b, to_local(sweep_of(a.body).at(time), sweep_of(b.body).at(time)));
  if (manifold.count == 0) return false;
  struck_.emplace_back(candidate.a, candidate.b);
  chosen_.push_back({static_cast<int>(contacts_.size()), a.body, b.body, true});
  adopt(contacts_.emplace_back(simulation_.pairs.blank_contact(a, b)), manifold, a, b);
  return true;
}

void Impacts::place(int body, float time) {
  const Sweep sweep = sweep_of(body);
  corrector_.place(body, sweep.at(time).position, sweep.angle_at(time));
}

// As in Box2D, joints and the other dynamic bodies take no part.
void Impacts::solve_impact(int body, const Candidate& impact, float time) {
  const auto is = [&](int other, BodyType type) { return bodies_.traits[other].type == type; };
  borrowed_.clear();
  for (const Candidate& other : candidates_) {
    const bool takes_part =
        other.other_body == impact.other_body || !is(other.other_body, BodyType::dynamic);
    if (takes_part && (&other == &impact || add_contact(other, time)) &&
        is(other.other_body, BodyType::kinematic))
      borrowed_.emplace_back(other.other_body, bodies_.frames[other.other_body]);
  }
  for (const auto& [other, frame] : borrowed_) {
    // A body may be listed twice, and its sweep must end where it belongs.
    bodies_.frames[other] = frame;
    bodies_.frames[other] = sweep_of(other).at(time);
  }
  const std::array both{body, impact.other_body};
  const auto moved = std::span(both).first(is(impact.other_body, BodyType::dynamic) ? 2 : 1);
  for (const int each : moved) {
    bodies_.wake(each);
    place(each, time);
  }

  solver_.deal(chosen_);
  ContactKernel& kernel = solver_.prepare(contacts_, false);
  for (int pass = 0; pass < most_pushes; ++pass) {
    if (kernel.push_apart(impact_overlap_share) <= settled_overlap) break;
  }
  solver_.prepare(contacts_, false);
  for (int pass = 0; pass < simulation_.rules.velocity_iterations; ++pass) {
    if (kernel.solve_velocities() < settled_speed) break;
  }

  const float time_left = (1 - time) * simulation_.substep;
  for (const int each : moved) {
    corrector_.catch_up(each);
    restart(each, time);
    corrector_.move(each, time_left * bodies_.velocities[each]);
  }
  for (const auto& [other, frame] : borrowed_) bodies_.frames[other] = frame;
  simulation_.work += 500 * chosen_.size();
}

/// Leaves the impact's contact as the only one chosen. What the narrow phase does not take for a
/// contact, such as the back of a one-sided chain, is no impact.
const Impacts::Candidate* Impacts::first_impact() {
  contacts_.resize(idle_contact + 1);
  chosen_.clear();
  const auto when = [](const Candidate& each) { return each.time.value_or(infinity); };
  // The later pieces come first, as Box2D's newer contacts do.
  std::ranges::sort(candidates_, std::greater(),
                    [](const Candidate& each) { return std::pair(each.a, each.b); });
  while (true) {
    const auto first = std::ranges::min_element(candidates_, {}, when);
    if (first == candidates_.end() || !first->time) return nullptr;
    if (add_contact(*first, when(*first))) return &*first;
    first->time.reset();
  }
}

int Impacts::resolve(int body) {
  for (int count = 0;; ++count) {
    find_candidates(body);
    const Candidate* impact = first_impact();
    if (impact == nullptr) return count;
    const float time = impact->time.value_or(1);
    if (count < most_impacts) {
      solve_impact(body, *impact, time);
      continue;
    }
    // It loses the time that is left rather than pass through, unless it is merely wedged.
    if (time > starts_[body].time) place(body, time);
    return count;
  }
}

// A pair that has already bounced apart still touches until the next step looks at it.
void Impacts::report_touches() {
  std::ranges::sort(struck_);
  for (Pair& pair : simulation_.pairs.list) {
    if (pair.touching || !pair.swept ||
        !std::ranges::binary_search(struck_, std::pair(pair.a, pair.b)))
      continue;
    simulation_.pairs.set_touching(pair, true);
    pair.leeway = -1;
  }
}

int Impacts::resolve() {
  find_suspects();
  struck_.clear();
  int count = 0;
  for (const int body : suspects_) count += resolve(body);
  if (struck_.empty()) return 0;
  simulation_.pairs.update();
  report_touches();
  return count;
}

}  // namespace fx2dio::solver
