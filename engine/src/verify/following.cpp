#include "verify/following.hpp"

#include <algorithm>

#include "geometry/shapes.hpp"
#include "verify/random.hpp"

namespace fx2dio::comparison {
namespace {

constexpr Range usual_body_size{0.5, 5};  // m
constexpr double sample_interval = 0.05;  // s
constexpr double most_samples = 1200;     // long runs are sampled less often, to bound memory
constexpr Range kick_speed{1.5, 3};       // m/s at scale 1: a hop, or a slide of about a metre
constexpr Range kick_spin{2, 5};          // rad/s
constexpr double nudge_share = 0.01;      // of the tolerances
constexpr double jostle_share = 0.2;

/// The longer side of the box around its colliders, in its own frame; 0 without any.
double size_of(const Body& body) {
  Bounds bounds;
  for (const Collider& collider : body.colliders) bounds.include(bounds_of(collider.shape));
  return std::max(bounds.size().x, bounds.size().y);
}

void apply(World& world, const Body& body, const Kick& kick) {
  if (kick.velocity == Vec2{} && kick.spin == 0) return;
  const Vec2 change = kick.velocity + kick.spin * perpendicular(world_center(body) - kick.about);
  world.apply_impulse(kick.body, body.mass.mass * change, body.mass.inertia * kick.spin);
}

void record(const World& world, const Scene& scene, double time, Recording& recording) {
  // A sample can fall between two steps.
  const double ahead = time - world.steps_taken() / scene.rules.steps_per_second;
  recording.times.push_back(time);
  std::vector<Pose>& poses = recording.poses.emplace_back(scene.bodies.size());
  for (std::size_t body = 0; body < poses.size(); ++body) {
    const BodyState state = world.state(static_cast<int>(body));
    poses[body] = {state.pose.position + ahead * state.velocity,
                   state.pose.angle + ahead * state.angular_velocity};
  }
}

void nudge(Scene& scene, double distance, std::uint32_t seed) {
  Random random(seed);
  for (Body& body : scene.bodies) {
    if (inverse_mass(body) > 0) body.pose.position += distance * random.direction();
  }
}

void multiply_friction(Scene& scene, double factor) {
  for (Body& body : scene.bodies) {
    for (Collider& collider : body.colliders) {
      collider.surface.static_friction *= factor;
      collider.surface.dynamic_friction *= factor;
    }
  }
}

/// An engine that already divides its step is only made to divide it a little more.
void divide_steps(Scene& scene, int steps) {
  scene.rules.steps_per_second *= std::max(2, steps / scene.rules.substeps);
}

void reverse_order(Scene& scene, std::vector<Kick>& kicks) {
  const int last_body = static_cast<int>(scene.bodies.size()) - 1;
  const int last_joint = static_cast<int>(scene.joints.size()) - 1;
  std::ranges::reverse(scene.bodies);
  std::ranges::reverse(scene.joints);
  scene.images.clear();
  for (Body& body : scene.bodies) std::ranges::reverse(body.colliders);
  for (Joint& joint : scene.joints) {
    joint.body_a = last_body - joint.body_a;
    joint.body_b = last_body - joint.body_b;
    if (auto* gear = std::get_if<Gear>(&joint.kind)) {
      *gear = {last_joint - gear->joint1, last_joint - gear->joint2, gear->ratio};
    }
  }
  for (Kick& kick : kicks) kick.body = last_body - kick.body;
}

void perturb(Scene& scene, std::vector<Kick>& kicks, double tolerance, Perturbation perturbation) {
  switch (perturbation) {
    case Perturbation::nudged:
      return nudge(scene, nudge_share * tolerance, 0);
    case Perturbation::reordered:
      reverse_order(scene, kicks);
      return nudge(scene, nudge_share * tolerance, 1);
    case Perturbation::finer_steps:
      return divide_steps(scene, 4);
    case Perturbation::finest_steps:
      return divide_steps(scene, 14);
    case Perturbation::jostled:
      return nudge(scene, jostle_share * tolerance, 2);
    case Perturbation::jostled_back:
      return nudge(scene, -jostle_share * tolerance, 2);
    case Perturbation::slicker:
      return multiply_friction(scene, 0.5);
    case Perturbation::rougher:
      return multiply_friction(scene, 2);
  }
}

Recording perturbed_run(Scene scene, std::vector<Kick> kicks, std::span<const double> times,
                        const Tolerances& tolerances, Perturbation perturbation) {
  perturb(scene, kicks, tolerances.position, perturbation);
  Recording recording = run_scene(scene, kicks, times).recording;
  if (perturbation == Perturbation::reordered) {
    for (std::vector<Pose>& poses : recording.poses) std::ranges::reverse(poses);
  }
  return recording;
}

/// Infinite for what is no number, and 0 for no error even where none is allowed.
double share_of(double error, double allowed) {
  if (std::isnan(error)) return unlimited;
  return error == 0 ? 0 : error / allowed;
}

}  // namespace

double scale_of(const Scene& scene) {
  std::vector<double> sizes;
  for (const Body& body : scene.bodies) {
    const double size = body.type == BodyType::dynamic ? size_of(body) : 0;
    if (size > 0) sizes.push_back(size);
  }
  if (sizes.empty()) return 1;
  const auto median = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, median);
  return *median / std::clamp(*median, usual_body_size.lower, usual_body_size.upper);
}

Tolerances scaled_to(const Scene& scene, Tolerances tolerances) {
  tolerances.position *= scale_of(scene);
  return tolerances;
}

std::vector<double> sample_times(double seconds) {
  const double count = std::clamp(std::round(seconds / sample_interval), 1.0, most_samples);
  std::vector<double> times;
  for (int sample = 0; sample <= count; ++sample) times.push_back(seconds * sample / count);
  return times;
}

std::vector<Kick> seeded_kicks(const Scene& scene, std::uint32_t seed) {
  // Under one gravity, speeds that look alike grow with the root of the size.
  const double pace = std::sqrt(scale_of(scene));
  Random random(seed);
  std::vector<Kick> kicks;
  for (const Body& body : scene.bodies) {
    const double speed = pace * random.between(kick_speed.lower, kick_speed.upper);
    const Vec2 direction = random.direction();
    const double sign = random.sign();
    // The rim of a long body moves no faster than the kick.
    const double spin = std::min(random.between(kick_spin.lower, kick_spin.upper),
                                 2 * speed / std::max(size_of(body), 1e-9));
    kicks.push_back({static_cast<int>(kicks.size()), world_center(body),
                     inverse_mass(body) > 0 ? speed * direction : Vec2{},
                     inverse_inertia(body) > 0 ? sign * spin : 0});
  }
  return kicks;
}

Run run_scene(const Scene& scene, std::span<const Kick> kicks, std::span<const double> times) {
  World world(scene);
  for (const Kick& kick : kicks) apply(world, scene.bodies[kick.body], kick);

  Run run;
  for (const double time : times) {
    const auto sample = static_cast<int>(run.recording.times.size());
    const double steps = std::round(time * scene.rules.steps_per_second);
    while (world.steps_taken() < steps && !world.blow_up()) {
      world.step();
      for (const Touch& touch : world.began_touching()) {
        if (!touch.sensor) run.meetings.push_back({sample, touch.a, touch.b});
      }
    }
    if (world.blow_up() && sample > 0) break;
    record(world, scene, time, run.recording);
  }
  run.blow_up = world.blow_up();
  run.work = world.work();
  return run;
}

Path path_of(const Recording& recording, int body, Vec2 point) {
  const Pose& start = recording.poses.front()[body];
  const Vec2 arm = point - start.position;
  Path path;
  path.reserve(recording.poses.size());
  for (const std::vector<Pose>& poses : recording.poses) {
    const double turn = poses[body].angle - start.angle;
    path.push_back(
        {poses[body].position + (arm == Vec2{} ? arm : rotated(arm, turn)) - point, turn});
  }
  return path;
}

std::vector<Gap> gaps_between(const Path& expected, const Path& actual,
                              const Tolerances& tolerances) {
  std::vector<Gap> gaps(expected.size(), {unlimited, unlimited, unlimited, unlimited});
  double travelled = 0;
  double turned = 0;
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()); ++i) {
    if (i > 0) {
      travelled += distance(expected[i - 1].position, expected[i].position);
      turned += std::abs(expected[i].angle - expected[i - 1].angle);
    }
    Gap& gap = gaps[i];
    gap.distance = distance(expected[i].position, actual[i].position);
    gap.angle = std::abs(actual[i].angle - expected[i].angle);
    if (gap.angle > pi) gap.angle = std::abs(wrapped_angle(gap.angle));
    gap.distance_share =
        share_of(gap.distance, tolerances.position + tolerances.travel * travelled);
    gap.angle_share = share_of(gap.angle, tolerances.angle + tolerances.travel * turned);
  }
  return gaps;
}

int steady_length(const Spread& spread) {
  return static_cast<int>(std::ranges::upper_bound(spread, steady_share) - spread.begin());
}

std::vector<Spread> spreads_of(const Scene& scene, std::span<const Kick> kicks,
                               const Recording& reference, const Tolerances& tolerances,
                               Perturbation perturbation, int samples,
                               const std::vector<bool>& left_out) {
  const auto times =
      std::span(reference.times).first(std::min<std::size_t>(samples, reference.times.size()));
  const auto takes_part = [&](int body) {
    return scene.bodies[body].active && (left_out.empty() || !left_out[body]);
  };
  Scene part = scene;
  for (int body = 0; body < std::ssize(part.bodies); ++body)
    part.bodies[body].active = takes_part(body);
  const Recording other =
      perturbed_run(std::move(part), {kicks.begin(), kicks.end()}, times, tolerances, perturbation);
  std::vector<Spread> spreads(scene.bodies.size(),
                              Spread(times.size(), std::numeric_limits<float>::infinity()));
  for (int body = 0; body < std::ssize(scene.bodies); ++body) {
    std::fill_n(spreads[body].begin(), other.times.size(), 0);
    if (!takes_part(body) || scene.bodies[body].type == BodyType::fixed) continue;
    const Vec2 center = world_center(scene.bodies[body]);
    const std::vector<Gap> gaps =
        gaps_between(path_of(reference, body, center), path_of(other, body, center), tolerances);
    float widest = 0;
    for (std::size_t i = 0; i < other.times.size(); ++i)
      spreads[body][i] = widest = std::max(widest, static_cast<float>(gaps[i].share()));
  }
  return spreads;
}

}  // namespace fx2dio::comparison
