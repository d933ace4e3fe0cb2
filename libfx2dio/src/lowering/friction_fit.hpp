#pragma once

#include <span>
#include <vector>

#include "lowering/encounters.hpp"

namespace fx2dio {

/// The friction that a pair should have once it is mixed.
struct FrictionGoal {
  Encounter pair;
  double friction = 0;
};

/// A likely pair that no values could serve.
struct FrictionMiss {
  FrictionGoal goal;
  double achieved = 0;
};

/// Sets `field` on the colliders that have goals, so that `mixing` comes as near to the goals as
/// it can, the likeliest first. Returns the worst notable miss of each body.
std::vector<FrictionMiss> fit_friction(Scene& scene, double Surface::*field, Mixing mixing,
                                       std::span<const FrictionGoal> goals);

}  // namespace fx2dio
