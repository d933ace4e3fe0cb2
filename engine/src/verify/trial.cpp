#include "verify/trial.hpp"

namespace fx2dio::comparison {

Waves perturbations_for(const Context& context, Waves between_engines) {
  using enum Perturbation;
  if (context.same_engine) return {{nudged, reordered}, {jostled, jostled_back}, {finer_steps}};
  between_engines.insert(between_engines.begin(), {nudged, finer_steps});
  between_engines.push_back({reordered, finest_steps});
  return between_engines;
}

Trial free_trial(const Context& context, double seconds) {
  Trial trial{.name = "free motion", .occasion = "in free motion", .times = sample_times(seconds)};
  trial.perturbations = perturbations_for(context, {});
  for (const int side : sides) trial.scenes[side] = {std::shared_ptr<void>(), context.scenes[side]};
  for (int whole = 1; whole < std::ssize(context.pairing.wholes); ++whole) {
    const Both<int> main = context.main_bodies(whole);
    const Vec2 center = context.mass(0, whole).center;
    trial.tracks.push_back({whole, main, center});
    for (const int side : sides) {
      for (const int piece : context.pairing.wholes[whole][side]) {
        // A piece without a collider shows in the motion of the others, if it matters.
        if (piece == main[side] || context.body(side, piece).colliders.empty()) continue;
        trial.tracks.emplace_back(Track{whole, main, center}).bodies[side] = piece;
      }
    }
  }
  return trial;
}

int subject_of(const Context& context, int side, int body) {
  const std::vector<int>& whole_of = context.pairing.whole_of[side];
  const auto ball = body - std::ssize(whole_of);
  if (ball >= 0) return static_cast<int>(std::ssize(context.pairing.wholes) + ball);
  return whole_of[body] == terrain ? no_index : whole_of[body];
}

}  // namespace fx2dio::comparison
