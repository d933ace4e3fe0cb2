#include "solver/simulation.hpp"

namespace fx2dio::solver {

Simulation::Simulation(const Scene& scene, const InstructionSet& instruction_set)
    : instructions(instruction_set),
      rules(scene.rules),
      substeps(std::max(rules.substeps, 1)),
      substep(static_cast<float>(1 / (rules.steps_per_second * substeps))),
      walls(scene.walls ? std::optional(narrowed(*scene.walls)) : std::nullopt),
      bodies(scene, substep),
      pieces(scene, bodies),
      pairs(scene, bodies, pieces),
      mechanism(scene, bodies) {}

void Simulation::gather_pushes() {
  for (const auto& [body, load] : loads) bodies.pushes[body] += load;
  mechanism.run_actuators(bodies, substep);
}

std::unique_ptr<Stepper> make_stepper(Simulation& simulation) {
  return simulation.rules.method == Method::xpbd ? make_xpbd_stepper(simulation)
                                                 : make_impulse_stepper(simulation);
}

}  // namespace fx2dio::solver
