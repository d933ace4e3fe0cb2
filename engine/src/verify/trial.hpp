#pragma once

#include <memory>

#include "verify/context.hpp"
#include "verify/following.hpp"

namespace fx2dio::comparison {

/// A body of each side, and a point that both must carry along the same path.
struct Track {
  int subject = 0;  ///< a whole, or after those a thrown ball
  Both<int> bodies;
  Vec2 point;
};

/// The perturbed runs that may excuse a stray, in the batches in which they are tried.
using Waves = std::vector<std::vector<Perturbation>>;

/// Nudges, another order and finer steps; and between engines the ones given too.
Waves perturbations_for(const Context& context, Waves between_engines);

/// One experiment on both scenes.
struct Trial {
  Stage stage = Stage::free_motion;
  std::string name;
  std::string occasion;  ///< completes "parts at 0.5 s"
  /// Bodies keep their indexes. Thrown balls come after them.
  Both<std::shared_ptr<const Scene>> scenes;
  Both<std::vector<Kick>> kicks;
  std::vector<double> times;
  std::vector<Track> tracks;
  std::vector<Both<int>> targets;  ///< for each thrown ball, the body that it is aimed at
  Waves perturbations;
  bool has_contacts = true;
  Both<Run> runs;
  bool recorded = false;  ///< B's run is a trace, which tells of neither contacts nor a blow-up
};

/// Both scenes left to themselves. It refers to the context's scenes.
Trial free_trial(const Context& context, double seconds);

inline std::size_t subject_count(const Context& context, const Trial& trial) {
  return context.pairing.wholes.size() + trial.targets.size();
}

/// A whole or a ball; `no_index` for any other body of the trial's scenes, and for the terrain.
int subject_of(const Context& context, int side, int body);

}  // namespace fx2dio::comparison
