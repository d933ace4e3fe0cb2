#pragma once

#include "diagnostics/reporter.hpp"
#include "fx2dio/scene.hpp"

// The engine has no spring, but its joints start cold in every step. So a light link between two
// joints passes on only its own momentum in each iteration, which makes it a linear damper. If one
// of the two is a motor joint, whose correction adds a speed in proportion to the stretch, the link
// is a damped spring. A spring is a rod with such a link at one end or both.
namespace fx2dio::demi {

/// A spring in the terms of one step. It asks for the speed that closes `correction` of the
/// stretch, and gives an impulse of `mass` times what is still lacking at the end of the step.
struct SoftStep {
  double mass = 0;  ///< kg
  double correction = 0;
};

/// 1/kg: how readily a spring's two ends part.
struct Yield {
  double at_once = 0;    ///< of the two entities that its joints hold
  double in_a_step = 0;  ///< with all that is pinned to them
};

/// 1/kg: the sum over the links of how readily each gives way along the rod.
double link_yield_for(double soft_mass, Yield yield, const Rules& rules);

/// Replaces each rod that hangs from links by the spring that it acts as. In any other engine it
/// would be rigid.
void recognise_springs(Scene& scene, Reporter& reporter);

}  // namespace fx2dio::demi
