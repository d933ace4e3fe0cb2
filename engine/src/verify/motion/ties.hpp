#pragma once

#include <functional>

#include "scene/disjoint_sets.hpp"
#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// A joint or a meeting between two subjects.
struct Tie {
  int sample = 0;
  Both<int> subjects;
  Both<int> leaders;  ///< of their groups until then; the lower one leads both from then on
};

/// The groups that joints, and meetings in either run, make of a trial's subjects as it goes on.
class Ties {
 public:
  Ties(const Context& context, const Trial& trial);

  /// Takes in the ties that were made up to `sample`, in order, and shows each to `visit`.
  void advance(int sample, const std::function<void(const Tie&)>& visit);
  int leader(int subject) { return groups_.leader(subject); }

 private:
  DisjointSets groups_;
  std::vector<Tie> ties_;
  std::size_t next_ = 0;
};

}  // namespace fx2dio::comparison
