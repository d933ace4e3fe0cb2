#pragma once

#include <map>

#include "lowering/lowering.hpp"
#include "scene/contact_rules.hpp"

// The steps of `demi::lower` that follow `lower_to_box2d`, in their order.
namespace fx2dio::demi {

/// The bodies that each body became, the one that its joints hold first.
using Pieces = std::vector<std::vector<int>>;
/// By unmoved body, some moving ones.
using Partners = std::map<int, std::vector<int>>;

/// Warns of light bodies by which heavy ones hang from an unmoved one.
void report_overloads(const Scene& scene, Reporter& reporter);
/// Leaves no spring and no wheel joint. `source_rate` is in steps a second.
void replace_springs(Scene& scene, double source_rate, Lowering& lowering);
/// Leaves only joints of DemiEngine's types, without reference angles.
void replace_joints(Scene& scene, Lowering& lowering);
/// Leaves no more joints than the entities have room for.
void close_loops(Scene& scene, Lowering& lowering);
/// Gives a dynamic body of many fixtures a few hulls in their place.
void simplify_outlines(Scene& scene, Lowering& lowering);
/// Leaves bodies whose colliders fit one entity and give its mass. Each distance joint's body A
/// is its owner.
Pieces split_bodies(Scene& scene, Lowering& lowering);
/// Filters keep the few unmoved bodies of most entities apart from what is jointed to them. Returns
/// the other pairs of an unmoved and a moving body that the source's joints kept `apart`.
Partners part_terrain(Scene& scene, const Pieces& pieces, const JointedPairs& apart);
/// Leaves each body the body A of one Joint2D at most, and parts `partners` with slack ropes.
void assign_joints(Scene& scene, const Pieces& pieces, const Partners& partners,
                   Lowering& lowering);
/// Keeps apart the moving bodies that the source's joints kept `apart`, and leaves no collision
/// groups.
void replace_groups(Scene& scene, const Pieces& pieces, const JointedPairs& apart,
                    Lowering& lowering);

inline bool is_dynamic(const Body& body) { return body.type == BodyType::dynamic; }

/// Whether it is a Joint2D that no stand-in for an unmoved body could hold.
inline bool needs_a_moving_owner(const Scene& scene, const Joint& joint) {
  return !std::holds_alternative<Distance>(joint.kind) && is_dynamic(scene.bodies[joint.body_a]) &&
         is_dynamic(scene.bodies[joint.body_b]);
}

/// The same joint with its bodies the other way round.
void reverse(Joint& joint);

/// A body with no colliders that stands and moves as `body` does. `body` ends as it was.
Body empty_piece_of(Body& body);

}  // namespace fx2dio::demi
