#include "solver/contacts/contact_solver.hpp"
#include "solver/joints/joint_solver.hpp"
#include "solver/xpbd/bullets.hpp"
#include "solver/xpbd/joint_projector.hpp"
#include "solver/xpbd/narrow_phase.hpp"

namespace fx2dio::solver {
namespace {

constexpr float allowed_overlap = 2e-4F;     // m
constexpr float contact_compliance = 1e-8F;  // m/N

class XpbdStepper final : public Stepper {
 public:
  explicit XpbdStepper(Simulation& simulation)
      : simulation_(simulation),
        bodies_(simulation.bodies),
        poses_(bodies_),
        narrow_phase_(simulation),
        contacts_(simulation.rules, bodies_, simulation.instructions),
        projector_(simulation, poses_) {
    for (const int body : bodies_.movers) {
      if (bodies_.traits[body].mobility.x() == 0) keep_awake(body);
      has_bullets_ = has_bullets_ || bodies_.traits[body].bullet;
    }
    const Mechanism& mechanism = simulation.mechanism;
    for (const Joined& joined : mechanism.joined) {
      keep_awake(joined.a);
      keep_awake(joined.b);
    }
    for (int index = 0; index < std::ssize(mechanism.linkages); ++index) {
      if (mechanism.has_drive(mechanism.linkages[index])) driven_.push_back(index);
    }
    if (!driven_.empty()) drives_.emplace(mechanism, bodies_, JointSolver::Drives::with_locks);
  }

  [[gnu::flatten]] void step() override {
    for_each_awake([&](int body) { poses_.tidy(body); });
    for (int index = 0; index < simulation_.substeps; ++index) substep(index == 0);
    simulation_.pairs.update();
    narrow_phase_.end_step();
    for_each_awake([&](int body) {
      bodies_.time_rest(body, xpbd_resting_spin, simulation_.substep * simulation_.substeps);
      if (bodies_.rest_times[body] < time_to_sleep) return;
      bodies_.put_to_sleep(body);
      poses_.stand(body);
    });
  }

 private:
  void keep_awake(int body) {
    bodies_.traits[body].may_sleep = false;
    bodies_.wake(body);
  }

  template <class Visit>
  void for_each_awake(Visit visit) {
    for (const int body : bodies_.movers) {
      if (bodies_.awake[body] != 0) visit(body);
    }
  }

  void substep(bool first) {
    advance_bodies();
    Pairs& pairs = simulation_.pairs;
    pairs.update();
    if (has_bullets_) {
      hold_back_bullets(simulation_, poses_);
      pairs.update();
    }
    const auto chosen = narrow_phase_.collide();
    remove_overlaps(chosen);
    projector_.project();
    const float per_time = 1 / simulation_.substep;
    for_each_awake([&](int body) { poses_.derive_velocity(body, per_time); });
    if (!chosen.empty()) solve_velocities(chosen, first && simulation_.rules.warm_starting);

    const Mechanism& mechanism = simulation_.mechanism;
    simulation_.work += 15 * (bodies_.movers.size() + mechanism.conditions.size()) +
                        20 * mechanism.linkages.size() + pairs.list.size() + 40 * chosen.size();
  }

  void advance_bodies() {
    const float time = simulation_.substep;
    simulation_.gather_pushes();
    for_each_awake([&](int body) { bodies_.accelerate(body, time); });
    if (drives_) {
      drives_->prepare(driven_, time, false);
      drives_->solve();
    }
    for_each_awake([&](int body) {
      poses_.advance(body, time);
      if (simulation_.walls) poses_.confine(body, *simulation_.walls);
    });
  }

  void remove_overlaps(std::span<const ContactSolver::Member> chosen) {
    bool any = false;
    for (const ContactSolver::Member& member : chosen) {
      const Contact& contact = simulation_.pairs.contacts[member.contact];
      if (contact.extent.depth <= allowed_overlap) continue;
      remove_overlap(contact);
      any = true;
    }
    if (any) for_each_awake([&](int body) { poses_.publish(body); });
  }

  // Each point removes its share of the one depth.
  void remove_overlap(const Contact& contact) {
    const int a = contact.body_a;
    const int b = contact.body_b;
    const float share = (contact.extent.depth - allowed_overlap) / contact.extent.count;
    const float softness = contact_compliance / (simulation_.substep * simulation_.substep);
    Gradient moves;
    const auto push_apart_at = [&](Vec point) {
      const Gradient gradient{push_at(point - bodies_.frames[a].position, -contact.face.normal),
                              push_at(point - bodies_.frames[b].position, contact.face.normal)};
      const Twist move_a = bodies_.mobilities[a] * gradient.a;
      const Twist move_b = bodies_.mobilities[b] * gradient.b;
      const float push = share / (gradient.rate(move_a, move_b) + softness);
      moves = {moves.a + push * move_a, moves.b + push * move_b};
    };
    push_apart_at(contact.points.first);
    if (contact.extent.count > 1) push_apart_at(contact.points.second);
    poses_.displace(a, moves.a);
    poses_.displace(b, moves.b);
  }

  void solve_velocities(std::span<const ContactSolver::Member> chosen, bool warm) {
    if (!std::ranges::equal(chosen, dealt_)) {
      contacts_.deal(chosen);
      dealt_.assign(chosen.begin(), chosen.end());
    }
    ContactKernel& kernel = contacts_.prepare(simulation_.pairs.contacts, warm);
    for (int pass = 0; pass < simulation_.rules.velocity_iterations; ++pass) {
      if (kernel.solve_velocities() < settled_speed) break;
    }
    kernel.store_impulses();
  }

  Simulation& simulation_;
  Bodies& bodies_;
  Poses poses_;
  NarrowPhase narrow_phase_;
  ContactSolver contacts_;
  std::vector<ContactSolver::Member> dealt_;
  // Fx2D has none of Box2D's motors and springs, so linkages with those take impulses too.
  std::vector<int> driven_;
  std::optional<JointSolver> drives_;
  JointProjector projector_;
  bool has_bullets_ = false;
};

}  // namespace

std::unique_ptr<Stepper> make_xpbd_stepper(Simulation& simulation) {
  return std::make_unique<XpbdStepper>(simulation);
}

}  // namespace fx2dio::solver
