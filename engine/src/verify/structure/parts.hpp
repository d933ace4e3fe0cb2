#pragma once

#include "fx2dio/world.hpp"
#include "geometry/box_tree.hpp"
#include "verify/differences.hpp"

namespace fx2dio::comparison {

enum class Substance {
  solid,
  sensor,
  inert,  ///< its filter lets it meet nothing, or it only does the job of the other side's walls
};

Substance substance_of(const Collider& collider);

/// A convex collider, or one segment of a chain, as it stands at the start in A's coordinates.
struct Part {
  ColliderId id;
  int whole = no_index;
  Shape shape;  ///< never a chain
  Bounds bounds;
  Vec2 center;
  Facing facing = Facing::both;
  Substance substance = Substance::solid;
  /// The other side's part that best stands for this one, in the same whole; there may be none.
  int counterpart = no_index;
  bool has_twin = false;  ///< whether the counterpart has the very same shape
};

/// The parts of the paired bodies, in the order of their colliders.
struct Parts {
  explicit Parts(const Context& context);

  /// The first part of a collider, if its body is paired.
  int find(int side, ColliderId id) const;

  Both<std::vector<Part>> of;
  Both<BoxTree> trees;
};

inline const Collider& collider_of(const Context& context, int side, const Part& part) {
  return context.body(side, part.id.body).colliders[part.id.collider];
}

/// The colliders of a part and of its counterpart.
Site site_of(const Parts& parts, int side, const Part& part);

/// Whether the point lies on or beyond the walls of a side that has them, where the other side may
/// have fixed bodies to do their job.
bool is_behind_walls(const Context& context, int side, Vec2 point);

/// m; by how much more than its tolerance an outline may be off, since one engine's skin may have
/// become geometry in the other.
double skin_allowance(const Context& context);

}  // namespace fx2dio::comparison
