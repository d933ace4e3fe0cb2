#pragma once

#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// A subject that strays.
struct Parting {
  Track track;
  int sample = 0;
  bool by_angle = false;
  double worst = 0;  ///< its greatest error in the run, in m or rad
  int worst_sample = 0;
};

/// Its lists have the earliest first, and a subject only once.
struct Judgement {
  std::vector<Parting> partings;  ///< the strays that chaos cannot excuse
  std::vector<Parting> lost;      ///< the others, which are judged no further
  std::vector<Parting> doubted;   ///< those of the lost that go further than chaos is likely to
  std::vector<double> errors;     ///< see `ComparedRun::errors`
  double judged = 1;              ///< share of the moving subjects' time before chaos took them
  int blown_side = no_index;      ///< when one run blew up and the other did not
};

/// Needs the trial's runs. It makes perturbed runs of A only if some body strays, and only as many
/// as it takes to excuse them all.
Judgement judge(const Context& context, const Trial& trial);

}  // namespace fx2dio::comparison
