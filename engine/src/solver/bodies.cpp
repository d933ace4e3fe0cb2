#include "solver/bodies.hpp"
#include "scene/motion.hpp"

namespace fx2dio::solver {
namespace {

// In rad. Beyond it a float32 cannot take a small turn, so a body starts without its whole turns.
constexpr double largest_angle = 1e6;

Twist drag_of(const Body& body, const Rules& rules, float substep) {
  if (body.type != BodyType::dynamic || rules.quirks.damping_ignored) return {{1, 1}, 1};
  const auto share = [&](double damping) {
    return static_cast<float>(1 / (1 + substep * damping));
  };
  return {{share(body.linear_damping), share(body.linear_damping)}, share(body.angular_damping)};
}

BodyTraits traits_of(const Body& body, const Scene& scene, float substep) {
  if (!body.active) return {};
  const auto linear = static_cast<float>(inverse_mass(body));
  return {.mobility = {{linear, linear}, static_cast<float>(inverse_inertia(body))},
          .gravity = Twist(narrowed(gravity_share(body) * scene.gravity), 0),
          .drag = drag_of(body, scene.rules, substep),
          .center = narrowed(local_center(body)),
          .type = body.type,
          .bullet = body.bullet && !scene.rules.quirks.bullets_ignored,
          .may_sleep = body.allow_sleep && scene.rules.allow_sleep,
          .yields = linear > 0 || inverse_inertia(body) > 0};
}

bool is_drifter(const Body& body, const Rules& rules) {
  return rules.method == Method::impulse && body.active && body.type == BodyType::fixed &&
         has_velocity(body);
}

}  // namespace

Bodies::Bodies(const Scene& scene, float substep)
    : traits(scene.bodies.size() + 1),
      frames(traits.size()),
      angles(traits.size()),
      laps(traits.size()),
      velocities(traits.size()),
      mobilities(traits.size()),
      pushes(traits.size()),
      rest_times(traits.size()),
      awake(traits.size()),
      ground(static_cast<int>(scene.bodies.size())) {
  for (int index = 0; index < ground; ++index) {
    const Body& body = scene.bodies[index];
    traits[index] = traits_of(body, scene, substep);
    const double angle = body.pose.angle;
    angles[index] =
        static_cast<float>(std::abs(angle) < largest_angle ? angle : wrapped_angle(angle));
    const Vec turn = turn_of(angles[index]);
    const Vec arm = rotate(turn, traits[index].center);
    frames[index] = {narrowed(body.pose.position) + arm, turn};
    const bool drifts = is_drifter(body, scene.rules);
    if (traits[index].type == BodyType::fixed && !drifts) continue;

    const auto spin = static_cast<float>(body.angular_velocity);
    velocities[index] = Twist(velocity_at(Twist(narrowed(body.velocity), spin), arm), spin);
    (drifts ? drifters : movers).push_back(index);
    if (body.awake) wake(index);
  }
}

}  // namespace fx2dio::solver
