#pragma once

#include "scene/disjoint_sets.hpp"
#include "solver/simulation.hpp"

namespace fx2dio::solver {

/// Bodies that touch or are joined, other than through a fixed one, sleep and wake together.
class Islands {
 public:
  explicit Islands(Simulation& simulation);

  /// Wakes each island that has a body awake. False when none was asleep.
  bool spread_waking();
  /// Puts to sleep each island whose bodies have all rested long enough.
  void settle();

 private:
  template <class Visit>
  void for_each_link(Visit visit) const;
  /// Marks each island that has a body for which `test` holds.
  template <class Test>
  void mark_islands(Test test);

  Simulation& simulation_;
  DisjointSets separate_;
  DisjointSets islands_;
  std::vector<int> marks_;  // by leader
};

}  // namespace fx2dio::solver
