#include "fx2dio/world.hpp"

#include "solver/collision/ray_cast.hpp"
#include "solver/simulation.hpp"

namespace fx2dio {

using namespace solver;

namespace {

// Far beyond any level, and well short of the half turn a substep at which Fx2D's spin aliases.
constexpr float runaway_speed = 1e4F;  // m/s
constexpr float runaway_spin = 1500;   // rad/s

/// Written so that it is false for what is not a number.
bool is_sane(const Bodies& bodies, int body) {
  const Twist& velocity = bodies.velocities[body];
  return taxicab(velocity.linear()) < runaway_speed &&
         std::abs(velocity.angular()) < runaway_spin &&
         taxicab(bodies.origin(body)) + std::abs(bodies.angles[body]) < infinity;
}

}  // namespace

struct World::State : Simulation {
  explicit State(const Scene& scene)
      : Simulation(scene, instruction_sets().front()), stepper(make_stepper(*this)) {
    note_heap();
  }

  void note_heap() {
    if (pairs.heaped_body) blow_up = {*pairs.heaped_body, steps, /*heaped=*/true};
  }

  void disturb(int body) {
    bodies.rest_times.at(body) = 0;
    bodies.wake(body);
  }
  void load(int body, const Twist& push) {
    disturb(body);
    loads.emplace_back(body, push);
  }

  std::unique_ptr<Stepper> stepper;
  int steps = 0;
  std::optional<BlowUp> blow_up;
};

World::World(const Scene& scene) : state_(std::make_unique<State>(scene)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step() {
  State& state = *state_;
  if (state.blow_up) return;
  state.stepper->step();
  state.loads.clear();
  state.pairs.log.publish(state.pieces);
  ++state.steps;
  state.note_heap();
  for (const int body : state.bodies.movers) {
    if (is_sane(state.bodies, body)) continue;
    state.blow_up = {body, state.steps};
    return;
  }
}

int World::steps_taken() const { return state_->steps; }
std::optional<BlowUp> World::blow_up() const { return state_->blow_up; }
std::uint64_t World::work() const { return state_->work; }

BodyState World::state(int body) const {
  const Bodies& bodies = state_->bodies;
  const Twist& velocity = bodies.velocities.at(body);
  const Vec to_origin = -rotate(bodies.frames[body].turn, bodies.traits[body].center);
  // Adding zero turns a negative zero, whose sign may differ between processors, into a plain one.
  return {{widened(bodies.origin(body) + Vec{}), bodies.angles[body] + 2 * pi * bodies.laps[body]},
          widened(velocity_at(velocity, to_origin) + Vec{}),
          velocity.angular() + 0.0,
          bodies.awake[body] != 0};
}

void World::apply_force(int body, Vec2 force) { state_->load(body, Twist(narrowed(force), 0)); }

void World::apply_torque(int body, double torque) {
  state_->load(body, Twist({}, static_cast<float>(torque)));
}

void World::apply_impulse(int body, Vec2 impulse, double angular_impulse) {
  state_->disturb(body);
  Bodies& bodies = state_->bodies;
  bodies.velocities[body] +=
      bodies.mobilities[body] * Twist(narrowed(impulse), static_cast<float>(angular_impulse));
}

void World::set_motor_target(int joint, double target) {
  state_->mechanism.set_motor_target(joint, static_cast<float>(target), state_->bodies);
}

std::span<const Touch> World::began_touching() const { return state_->pairs.log.began; }
std::span<const Touch> World::ceased_touching() const { return state_->pairs.log.ceased; }

std::vector<std::optional<RayHit>> World::cast_rays(std::span<const Ray> rays) const {
  std::vector<std::optional<RayHit>> hits;
  hits.reserve(rays.size());
  for (const Ray& ray : rays)
    hits.push_back(cast_ray(ray, state_->bodies, state_->pieces, state_->pairs.broad_phase));
  return hits;
}

}  // namespace fx2dio
