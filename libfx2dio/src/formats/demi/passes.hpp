#pragma once

#include "lowering/lowering.hpp"

// The steps of `demi::lower` that follow `lower_to_box2d`, in their order.
namespace fx2dio::demi {

/// The bodies that each source body became, the one that its joints hold first.
using Pieces = std::vector<std::vector<int>>;

/// Two bodies that a joint keeps from colliding, by their indexes before splitting.
struct Apart {
  int a = no_index;
  int b = no_index;
  bool direct = true;  ///< whether the joint still links their first pieces
};

struct Split {
  Pieces pieces;
  std::vector<Apart> apart;
};

/// Leaves only joints of DemiEngine's types, without springs or reference angles.
void replace_joints(Scene& scene, Lowering& lowering);
/// Gives a dynamic body of many fixtures a few hulls in their place.
void simplify_outlines(Scene& scene, Lowering& lowering);
/// Leaves bodies whose colliders fit one entity and give its mass. Each distance joint's body A
/// is its owner.
Split split_bodies(Scene& scene, Lowering& lowering);
/// Leaves each body the body A of one Joint2D at most.
void assign_joints(Scene& scene, const Split& split, Lowering& lowering);
/// Keeps apart what was apart before splitting, and leaves no collision groups.
void replace_groups(Scene& scene, const Split& split, Lowering& lowering);

/// The same joint with its bodies the other way round.
void reverse(Joint& joint);

/// A body with no colliders that stands and moves as `body` does. `body` ends as it was.
Body empty_piece_of(Body& body);

}  // namespace fx2dio::demi
