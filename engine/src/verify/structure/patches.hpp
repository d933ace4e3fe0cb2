#pragma once

#include "verify/differences.hpp"
#include "verify/structure/parts.hpp"

namespace fx2dio::comparison {

/// A part and its counterpart, by index.
using Patch = Both<int>;

/// Of every part that can meet something and whose counterpart is of the same substance, sorted.
std::vector<Patch> patches_of(const Parts& parts);

Site site_of(const Parts& parts, const Patch& patch);

/// Friction and restitution; static friction too where it is not the same as dynamic.
Both<Traits> material_traits(const Context& context, const Both<Surface>& surfaces);

}  // namespace fx2dio::comparison
