#pragma once

#include "verify/structure/parts.hpp"
#include "verify/trial.hpp"

namespace fx2dio::comparison {

/// A point in the clear, a short way out from a solid face.
struct Viewpoint {
  Vec2 point;
  Vec2 inward;     ///< of unit length, towards the face
  Both<int> body;  ///< that has the face; it may be on one side only
  bool on_terrain = false;
};

/// Seeded, and drawn from the colliders of both sides.
std::vector<Viewpoint> viewpoints_of(const Context& context, const Parts& parts,
                                     std::uint32_t seed);

/// Throws a ball at the terrain from each viewpoint that faces it, with everything else taken away.
std::optional<Trial> throw_trial(const Context& context, const Parts& parts,
                                 std::span<const Viewpoint> viewpoints, double seconds);

struct RayResult {
  int rays = 0;
  std::optional<Finding> finding;  ///< of one body, with the others folded under it
};

/// Casts a fan of rays from each viewpoint into both scenes as they stand at the start.
RayResult cast_fans(const Context& context, std::span<const Viewpoint> viewpoints);

}  // namespace fx2dio::comparison
