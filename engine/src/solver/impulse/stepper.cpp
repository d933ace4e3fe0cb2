#include <utility>

#include "solver/impulse/impacts.hpp"
#include "solver/impulse/islands.hpp"
#include "solver/tolerances.hpp"

namespace fx2dio::solver {
namespace {

// A manifold is in the bodies' own frames, and is kept until they have moved this far, in m.
constexpr float manifold_lifetime = 0.4F * linear_slop;

constexpr float least_impact_overlap = impact_overlap - 0.25F * linear_slop;

class ImpulseStepper final : public Stepper {
 public:
  explicit ImpulseStepper(Simulation& simulation)
      : simulation_(simulation),
        rules_(simulation.rules),
        bodies_(simulation.bodies),
        pairs_(simulation.pairs),
        contacts_(rules_, bodies_, simulation.instructions),
        joints_(simulation.mechanism, bodies_, JointSolver::Drives::alone),
        corrector_(simulation.mechanism, bodies_),
        islands_(simulation),
        impacts_(simulation, corrector_) {}

  void step() override {
    if (stalled_steps_ > 0) {
      --stalled_steps_;
      return;
    }
    for (int substep = 0; substep < simulation_.substeps; ++substep) {
      simulation_.gather_pushes();
      if (std::ranges::none_of(bodies_.movers, [&](int body) { return is_awake(body); })) return;
      collide();
      ContactKernel& kernel = solve_velocities();
      if (rules_.continuous) impacts_.begin_step();
      move_bodies();
      solve_positions(kernel);
      islands_.settle(passes_);
      pairs_.update();
      const int impacts = rules_.continuous ? impacts_.resolve() : 0;
      if (rules_.stop_at_first_impact) stalled_steps_ += impacts;
      simulation_.work += 30 * islands_.bodies().size() + 2 * pairs_.list.size() +
                          40 * islands_.contacts().size() + 100 * islands_.linkages().size() +
                          100 * pairs_.broad_phase.renewals();
    }
  }

 private:
  bool is_awake(int body) const { return bodies_.awake[body] != 0; }

  void collide() {
    for (Pair& pair : pairs_.list) {
      if (pairs_.is_stirring(pair) && pairs_.strayed(pair) > pair.leeway) examine(pair);
    }
    const bool changed = changes() != changes_seen_;
    if (changed) islands_.find();
    changes_seen_ = changes();
    // Where the last pass changed no speed noticeably, the order of the contacts cannot show.
    const bool calm = !changed && unrest_ < resting_speed;
    if (std::exchange(dealt_calm_, calm) != calm || changed)
      contacts_.deal(islands_.contacts(), calm);
  }

  std::uint64_t changes() const { return bodies_.sleep_changes + pairs_.touch_changes; }

  void examine(Pair& pair) {
    const Piece& a = simulation_.pieces[pair.a];
    const Piece& b = simulation_.pieces[pair.b];
    const Manifold manifold =
        manifold_of(a, b, to_local(bodies_.frames[pair.body_a], bodies_.frames[pair.body_b]));
    const bool touching = manifold.count > 0;
    pairs_.note_look(pair,
                     touching ? std::min(manifold.leeway, manifold_lifetime) : manifold.leeway);
    pair.impact_room = manifold.gap + least_impact_overlap;
    if (touching != pair.touching && !pair.sensor) {
      bodies_.wake(pair.body_a);
      bodies_.wake(pair.body_b);
    }
    if (touching && !pair.sensor) adopt(pairs_.contact_of(pair), manifold, a, b);
    pairs_.set_touching(pair, touching);
    simulation_.work += 40;
  }

  ContactKernel& solve_velocities() {
    for (const int body : bodies_.movers) {
      if (is_awake(body)) bodies_.accelerate(body, simulation_.substep);
    }
    ContactKernel& kernel = contacts_.prepare(pairs_.contacts, rules_.warm_starting);
    joints_.prepare(islands_.linkages(), simulation_.substep,
                    rules_.warm_starting && !rules_.quirks.joints_start_cold);
    for (int pass = 0; pass < rules_.velocity_iterations; ++pass) {
      const float of_joints = joints_.solve();
      unrest_ = std::max(of_joints, kernel.solve_velocities());
      if (unrest_ < settled_speed) break;
    }
    kernel.store_impulses();
    return kernel;
  }

  void limit_velocity(int body) {
    Twist& velocity = bodies_.velocities[body];
    const Vec travel = simulation_.substep * velocity.linear();
    if (dot(travel, travel) > max_translation * max_translation)
      velocity = Twist(max_translation / length(travel) * velocity.linear(), velocity.angular());
    const float fastest_spin = max_rotation / simulation_.substep;
    if (std::abs(velocity.angular()) > fastest_spin)
      velocity = {velocity.linear(), std::copysign(fastest_spin, velocity.angular())};
    if (const std::optional<Vec>& walls = simulation_.walls) {
      const Vec origin = bodies_.origin(body);
      if (leaves_walls(origin.x, velocity.x(), walls->x)) velocity.lanes[0] = 0;
      if (leaves_walls(origin.y, velocity.y(), walls->y)) velocity.lanes[1] = 0;
    }
  }

  void move_bodies() {
    for (const int body : bodies_.movers) {
      if (!is_awake(body)) continue;
      limit_velocity(body);
      corrector_.move(body, simulation_.substep * bodies_.velocities[body]);
    }
    for (const auto& [island, body] : islands_.drifters())
      corrector_.move(body, simulation_.substep * bodies_.velocities[body]);
  }

  void solve_positions(ContactKernel& kernel) {
    passes_.resize(islands_.count() + 1);
    std::ranges::fill(passes_, 1);
    passes_[0] = 0;
    for (Progress progress{islands_.numbers(), passes_};
         progress.pass < std::min(std::ranges::max(passes_), rules_.position_iterations);
         ++progress.pass) {
      kernel.push_apart(overlap_share, &progress);
      corrector_.correct(islands_.linkages(), progress);
    }
    for (const int body : bodies_.movers) corrector_.catch_up(body);
  }

  Simulation& simulation_;
  const Rules& rules_;
  Bodies& bodies_;
  Pairs& pairs_;
  ContactSolver contacts_;
  JointSolver joints_;
  JointCorrector corrector_;
  Islands islands_;
  Impacts impacts_;
  std::uint64_t changes_seen_ = 0;
  float unrest_ = infinity;  // what the last velocity pass left
  bool dealt_calm_ = false;
  int stalled_steps_ = 0;    // Box2D's "sub-stepping" spends a whole step on each impact
  std::vector<int> passes_;  // by island
};

}  // namespace

std::unique_ptr<Stepper> make_impulse_stepper(Simulation& simulation) {
  return std::make_unique<ImpulseStepper>(simulation);
}

}  // namespace fx2dio::solver
