#pragma once

#include <vector>

#include "scene/contact_rules.hpp"

namespace fx2dio {

/// The dynamic bodies that start asleep and that Box2D 2.3 leaves so in its first step: nothing
/// solid is near them, nor is any body that they are jointed to awake.
std::vector<int> undisturbed_sleepers(const Scene& scene, const JointedPairs& jointed);

}  // namespace fx2dio
