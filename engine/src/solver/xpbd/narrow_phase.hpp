#pragma once

#include "solver/contacts/contact_solver.hpp"
#include "solver/simulation.hpp"
#include "solver/xpbd/overlap.hpp"

namespace fx2dio::solver {

/// A body that turns faster, in rad/s, neither sleeps nor lets what it touches sleep.
inline constexpr float xpbd_resting_spin = 0.05F;

/// Finds contacts afresh in each substep.
class NarrowPhase {
 public:
  explicit NarrowPhase(Simulation& simulation)
      : simulation_(simulation), bodies_(simulation.bodies), pairs_(simulation.pairs) {}

  /// Returns the contacts to solve, and wakes the bodies that they disturb.
  std::span<const ContactSolver::Member> collide();
  /// A pair has touched in a step if it did in any substep.
  void end_step();

 private:
  /// A contact with one segment of a chain.
  struct Rival {
    int chain;
    int piece;
    float depth;
    int contact;
  };

  void examine(Pair& pair);
  void choose(Pair& pair, const Overlap& overlap, const Frame& frame);
  void keep_deepest_rivals();

  Simulation& simulation_;
  Bodies& bodies_;
  Pairs& pairs_;
  std::vector<ContactSolver::Member> chosen_;
  std::vector<Rival> rivals_;
};

}  // namespace fx2dio::solver
