#pragma once

#include "verify/differences.hpp"

namespace fx2dio::comparison {

/// What two joints do, in terms that depend neither on their bodies' frames nor on which body comes
/// first. The joints must be of one family.
Both<Traits> joint_traits(const Context& context, const Both<int>& joints);

/// Whether their traits can be compared: they are of one kind, or both limit a distance.
bool same_family(const Joint& a, const Joint& b);

/// Where the joint holds its two bodies at the start.
Both<Vec2> anchors_of(const Context& context, int side, const Joint& joint);

}  // namespace fx2dio::comparison
