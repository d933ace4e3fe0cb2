#include "verify/motion/kicks.hpp"

#include <algorithm>
#include <map>

#include "verify/structure/joint_traits.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double time_to_limit = 0.3;    // s; quick enough that gravity seldom turns a body back
constexpr double shove_share = 2.0 / 3;  // of a kick's speed
constexpr Range joint_spin{2, 8};        // rad/s
constexpr Range joint_speed{1, 4};       // m/s at scale 1

bool is_nil(const Kick& kick) { return kick.velocity == Vec2{} && kick.spin == 0; }

/// By whole, the bodies that take its kick. A link goes with the whole whose mass it has most
/// likely taken, so that both sides get the same momentum.
std::vector<std::vector<int>> kicked_bodies(const Context& context, int side) {
  std::vector<std::vector<int>> bodies;
  for (const Whole& whole : context.pairing.wholes) bodies.push_back(whole[side]);
  std::map<int, std::pair<double, int>> owners;
  for (const auto& [whole, link] : context.held_links(side)) {
    const double lacking = context.mass(other(side), whole).mass * context.mass_unit(other(side)) -
                           context.mass(side, whole).mass * context.mass_unit(side);
    auto& owner = owners.try_emplace(link, lacking, whole).first->second;
    owner = std::max(owner, {lacking, whole});
  }
  for (const auto& [link, owner] : owners) bodies[owner.second].push_back(link);
  return bodies;
}

/// `kicks` has one for each whole.
Trial trial_with(const Context& context, double seconds, std::string name,
                 const std::vector<Kick>& kicks, double sign) {
  Trial trial = free_trial(context, seconds);
  trial.stage = Stage::probes;
  trial.occasion = "after " + name;
  trial.name = std::move(name);
  const Both<std::vector<std::vector<int>>> bodies{kicked_bodies(context, 0),
                                                   kicked_bodies(context, 1)};
  for (std::size_t whole = 1; whole < kicks.size(); ++whole) {
    const Kick kick{no_index, kicks[whole].about, sign * kicks[whole].velocity,
                    sign * kicks[whole].spin};
    if (is_nil(kick)) continue;
    for (const int side : sides) {
      for (const int body : bodies[side][whole]) {
        trial.kicks[side].push_back(passed_on(kick, body, -context.offset(side)));
      }
    }
  }
  return trial;
}

std::vector<Kick> random_kicks(const Context& context, std::uint32_t seed) {
  const std::vector<Kick> by_body = seeded_kicks(context.scene(0), seed);
  std::vector<Kick> kicks(context.pairing.wholes.size());
  for (int whole = 1; whole < std::ssize(kicks); ++whole) {
    kicks[whole] = by_body[context.main_bodies(whole)[0]];
    kicks[whole].about = context.mass(0, whole).center;
  }
  return kicks;
}

/// All one way along the ground and without spin, so that bodies slide and roll, and few topple.
std::vector<Kick> as_shoves(std::vector<Kick> kicks, Vec2 gravity) {
  const Vec2 level = gravity == Vec2{} ? Vec2{1, 0} : perpendicular(normalized(gravity));
  for (Kick& kick : kicks)
    kick = {no_index, kick.about, shove_share * length(kick.velocity) * level};
  return kicks;
}

/// With nothing to fall for or to hit, only masses, joints and damping shape the motion.
std::shared_ptr<const Scene> adrift(Scene scene) {
  scene.gravity = {};
  scene.walls.reset();
  for (Body& body : scene.bodies) body.colliders = std::vector<Collider>();
  return std::make_shared<const Scene>(std::move(scene));
}

/// The kick to body B that moves the joint towards one of its limits; nil if it has none.
Kick towards_limit(const Context& context, int side, const Joint& joint, double sign) {
  const Pose a = context.pose(side, joint.body_a);
  const Both<Vec2> anchors = anchors_of(context, side, joint);
  const auto rate = [&](const Limit& limit, double start, Range bounds) {
    if (!limit.enabled || limit.lower == limit.upper) return 0.0;
    const double room = sign > 0 ? limit.upper - start : start - limit.lower;
    return sign * std::clamp(room / time_to_limit, bounds.lower, bounds.upper);
  };
  Kick kick{.about = anchors[1]};
  if (const auto* hinge = std::get_if<Revolute>(&joint.kind)) {
    const double angle = context.body(side, joint.body_b).pose.angle - a.angle;
    kick.spin = rate(hinge->limit, angle - hinge->reference_angle, joint_spin);
  } else if (const auto* slider = std::get_if<Prismatic>(&joint.kind)) {
    const Vec2 axis = rotated(normalized(slider->axis), a.angle);
    const double pace = std::sqrt(context.scale);
    kick.velocity = rate(slider->limit, dot(anchors[1] - anchors[0], axis),
                         {pace * joint_speed.lower, pace * joint_speed.upper}) *
                    axis;
  }
  return kick;
}

/// The lighter body of each limited joint is kicked, unless an earlier joint has claimed it.
std::vector<Kick> limit_kicks(const Context& context, double sign) {
  std::vector<Kick> kicks(context.pairing.wholes.size());
  for (const int side : sides) {
    for (const Joint& joint : context.scene(side).joints) {
      Kick kick = towards_limit(context, side, joint, sign);
      int body = joint.body_b;
      const Both<double> ease{inverse_mass(context.body(side, joint.body_a)),
                              inverse_mass(context.body(side, body))};
      if (ease[0] > ease[1]) {
        body = joint.body_a;
        kick = {no_index, kick.about, -kick.velocity, -kick.spin};
      }
      const int whole = subject_of(context, side, body);
      if (whole != no_index && is_nil(kicks[whole])) kicks[whole] = kick;
    }
  }
  return kicks;
}

}  // namespace

std::vector<Trial> kick_trials(const Context& context, double seconds, std::uint32_t seed) {
  using enum Perturbation;
  const std::vector<Kick> kicks = random_kicks(context, seed);
  std::vector<Trial> trials;
  const auto add = [&](std::string name, const std::vector<Kick>& each, double sign,
                       const Waves& waves) {
    trials.push_back(trial_with(context, seconds, std::move(name), each, sign));
    trials.back().perturbations = perturbations_for(context, waves);
  };

  add("kicks in empty space", kicks, 1, {});
  add("kicks towards upper limits", limit_kicks(context, 1), 1, {});
  add("kicks towards lower limits", limit_kicks(context, -1), 1, {});
  const Both<std::shared_ptr<const Scene>> scenes{adrift(context.scene(0)),
                                                  adrift(context.scene(1))};
  for (Trial& trial : trials) {
    trial.scenes = scenes;
    trial.has_contacts = false;
  }

  const std::vector<Kick> shoves = as_shoves(kicks, context.scene(0).gravity);
  Waves waves{{jostled, jostled_back}};
  add("a shove to the right", shoves, 1, waves);
  add("a shove to the left", shoves, -1, waves);

  // Where one engine gives a corner half the friction of a face, no value suits both. The shoves
  // judge the faces, and a tumble is judged for as long as it does not hang on that factor.
  if (context.scene(0).rules.quirks.friction_per_point !=
      context.scene(1).rules.quirks.friction_per_point) {
    waves.push_back({slicker, rougher});
  }
  add("random kicks", kicks, 1, waves);
  add("the opposite kicks", kicks, -1, waves);

  std::erase_if(trials, [](const Trial& trial) { return trial.kicks[0].empty(); });
  return trials;
}

}  // namespace fx2dio::comparison
