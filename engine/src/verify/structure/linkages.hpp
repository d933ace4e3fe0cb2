#pragma once

#include <map>

#include "verify/context.hpp"

namespace fx2dio::comparison {

/// Everything that joins two wholes, on each side.
struct Linkage {
  Both<std::vector<int>> joints;
  Both<bool> through_links{};  ///< whether some of those joints hold links rather than the wholes
};

/// By the two wholes, the lower first.
using Linkages = std::map<std::pair<int, int>, Linkage>;

Linkages linkages_of(const Context& context);

/// Whether the joint neither holds nor drives anything, and at most keeps its bodies apart.
bool is_idle(const Joint& joint);

/// By whole, a number that it shares with the wholes that are joined to it on both sides. It is
/// `terrain` for those that are tied to the terrain, and so cannot roam.
std::vector<int> assemblies_of(const Context& context, const Linkages& linkages);

}  // namespace fx2dio::comparison
