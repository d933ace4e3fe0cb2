#include <algorithm>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/rig.hpp"
#include "lowering/waking.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr int most_held = 200;

// The body hangs by a short thread, which bears a little over its weight at one length and nothing
// at any other: two motors at full effort cancel, except between their two targets.
void hang_by_thread(Scene& scene, int index, const Whole& whole) {
  constexpr double thread = 0.02;     // m
  constexpr double strength = 1.4;    // times the weight
  constexpr double stretch = 0.001;   // m, under that strength
  constexpr double breaking = 0.003;  // m
  constexpr double link_share = 0.04;

  const Vec2 pull = gravity_share(scene.bodies[index]) * scene.gravity;
  const Vec2 down = normalized(pull);
  const double weight = length(pull) / whole.inverse_mass;
  const double own_mass = scene.bodies[index].mass.mass;
  const double mass = link_share * own_mass;
  Rig rig(scene, scene.bodies[index], {Role::scenery, index},
          "holds " + body_label(scene, index) + " until it is knocked");
  const Vec2 top = whole.center - thread * down;
  const int anchor = rig.add_anchor(top);
  const int tail = rig.add_link("tail", anchor, top, mass, mass * square(thread) / 10);
  const int head =
      rig.split_off_link("head", index, whole.center, mass, mass * square(thread) / 10);

  const double half = strength * weight / 2;
  const double p = 2 * half / stretch;
  const double damping = std::min(std::sqrt(p / whole.inverse_mass), own_mass / substep / 4);
  rig.slider(tail, head, down, {},
             Servo{.target = (half - weight) / p, .p = p, .d = damping, .max_effort = half});
  rig.slider(tail, head, down, {}, Servo{.target = breaking, .p = -p, .max_effort = half});
  rig.pin(anchor, tail, top);
  rig.pin(head, index, whole.center);
}

}  // namespace

void find_sleepers(Scene& scene, Context& context) {
  for (const int i : undisturbed_sleepers(scene, context.source_pairs)) {
    Body& body = scene.bodies[i];
    context.wholes[i].sleeps_aloft = true;
    stop(body);
  }
}

void hold_sleepers(Scene& scene, Context& context) {
  int budget = most_held;
  for (int i = 0; i < std::ssize(context.wholes); ++i) {
    const Whole& whole = context.wholes[i];
    if (whole.type != BodyType::dynamic || std::exchange(scene.bodies[i].awake, true)) continue;
    const bool falls = gravity_share(scene.bodies[i]) * scene.gravity != Vec2{};
    if (whole.sleeps_aloft && falls && whole.inverse_mass > 0) {
      if (budget-- > 0 && room_left(scene) >= 3) {
        hang_by_thread(scene, i, whole);
        context.reporter.report<codes::sleep_emulated>(scene.bodies[i], body_label(scene, i));
      } else {
        context.reporter.report<codes::starts_awake>(scene.bodies[i], body_label(scene, i));
      }
    } else {
      context.reporter.report<codes::setting_dropped>(
          scene.bodies[i], "the starting sleep of " + body_label(scene, i));
    }
  }
}

}  // namespace fx2dio::to_fx2d
