#pragma once

#include <vector>

#include "lint/clashes.hpp"

namespace fx2dio::linting {

/// For each body whose joints must carry a far heavier one, the heaviest and the ratio. Bodies
/// without a shape are links in a mechanism, light on purpose, and are left out; so is a string of
/// light bodies that only dangles from a heavy one, as an aerial does.
std::vector<Clash> overloaded_by_joints(const Scene& scene);

}  // namespace fx2dio::linting
