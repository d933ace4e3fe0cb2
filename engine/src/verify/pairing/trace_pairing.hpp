#pragma once

#include "fx2dio/trace.hpp"

namespace fx2dio::comparison {

struct TracePairing {
  Vec2 shift;                  ///< the trace's coordinates minus the scene's
  std::vector<int> rows;       ///< by body; `no_index` where the trace has no such body
  std::vector<int> strangers;  ///< the rows that move and should have had a body
};

/// Finds each body's row in a trace of the scene itself, or of a conversion of it, whose bodies
/// have other names and have their origins at their centres of mass. `reach` is in m.
TracePairing pair_rows(const Scene& scene, const Trace& trace, double reach);

}  // namespace fx2dio::comparison
