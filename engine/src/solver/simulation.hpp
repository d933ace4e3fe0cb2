#pragma once

#include "solver/collision/pairs.hpp"
#include "solver/contacts/kernel.hpp"
#include "solver/joints/mechanism.hpp"

namespace fx2dio::solver {

/// All that both methods share: the bodies, their collision pipeline and their joints.
struct Simulation {
  Simulation(const Scene& scene, const InstructionSet& instruction_set);

  /// Sets the pushes for the coming substep, from the loads and the actuators.
  void gather_pushes();

  const InstructionSet& instructions;
  Rules rules;
  int substeps;
  float substep;  ///< s
  std::optional<Vec> walls;
  Bodies bodies;
  Pieces pieces;
  Pairs pairs;
  Mechanism mechanism;
  std::vector<std::pair<int, Twist>> loads;  ///< on bodies, throughout the next step
  std::uint64_t work = 0;                    ///< in about the ns that a fast processor takes
};

/// One way to advance a simulation.
class Stepper {
 public:
  virtual ~Stepper() = default;
  virtual void step() = 0;
};

std::unique_ptr<Stepper> make_impulse_stepper(Simulation& simulation);
std::unique_ptr<Stepper> make_xpbd_stepper(Simulation& simulation);
/// For the method that its rules name.
std::unique_ptr<Stepper> make_stepper(Simulation& simulation);

}  // namespace fx2dio::solver
