// Each entity holds one Joint2D, so a linkage of moving bodies has room for one loop of them. But
// each also holds a rod, and two rods at a right angle make a hinge.
#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/links.hpp"
#include "formats/demi/passes.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

namespace fx2dio::demi {
namespace {

/// m. The rods keep their right angle while the gap in the hinge is small beside this.
constexpr double rod_length = 1;

/// Joints get room in this order. Rods can replace a hinge, and a rope is slack most of the time.
enum class Claim { firm, rope, driven_hinge, free_hinge };

Claim claim_of(const Joint& joint) {
  if (std::holds_alternative<Rope>(joint.kind)) return Claim::rope;
  const auto* hinge = std::get_if<Revolute>(&joint.kind);
  if (hinge == nullptr) return Claim::firm;
  const bool driven = hinge->limit.enabled || (hinge->motor.enabled && hinge->motor.max_effort > 0);
  return driven ? Claim::driven_hinge : Claim::free_hinge;
}

std::vector<int> joints_without_room(const Scene& scene) {
  DisjointSets linkages(scene.bodies.size());
  std::vector<bool> has_loop(scene.bodies.size());
  std::vector<int> surplus;
  for (const Claim claim : {Claim::firm, Claim::rope, Claim::driven_hinge, Claim::free_hinge}) {
    for (int i = 0; i < std::ssize(scene.joints); ++i) {
      const Joint& joint = scene.joints[i];
      if (claim_of(joint) != claim || !needs_a_moving_owner(scene, joint)) continue;
      const int a = linkages.leader(joint.body_a);
      const int b = linkages.leader(joint.body_b);
      if (has_loop[a] && has_loop[b]) {
        surplus.push_back(i);
      } else {
        has_loop[std::min(a, b)] = !linkages.join(a, b) || has_loop[a] || has_loop[b];
      }
    }
  }
  return surplus;
}

void replace_by_rods(Scene& scene, int index) {
  const Joint hinge = scene.joints[index];
  Joint across = hinge;
  across.kind = Distance{rod_length};
  move_to_crank(scene, hinge, across.body_a, across.anchor_a);
  move_to_crank(scene, hinge, across.body_b, across.anchor_b);
  Joint upright = box2d::link_for(across, "rod", across.kind);
  reverse(upright);
  across.anchor_b = rotated({rod_length, 0}, -scene.bodies[across.body_b].pose.angle);
  upright.anchor_b = rotated({0, rod_length}, -scene.bodies[upright.body_b].pose.angle);
  scene.joints[index] = std::move(across);
  scene.joints.push_back(std::move(upright));
}

}  // namespace

void close_loops(Scene& scene, Lowering& lowering) {
  std::vector<bool> doomed(scene.joints.size());
  for (const int index : joints_without_room(scene)) {
    const Joint& joint = scene.joints[index];
    const std::string label = joint_label(scene, index);
    const Claim claim = claim_of(joint);
    doomed[index] = claim < Claim::driven_hinge;
    if (claim == Claim::free_hinge) {
      lowering.reporter.report<codes::demi_joint_emulated>(
          joint, label, "closes a second loop, and becomes two rods");
    } else {
      lowering.reporter.report<codes::demi_joint_changed>(
          joint, label,
          doomed[index] ? "is left out: it closes a second loop, and no entity has room for it"
                        : "closes a second loop, and loses its limits and motor");
    }
    if (!doomed[index]) replace_by_rods(scene, index);
  }
  doomed.resize(scene.joints.size());
  remove_joints(scene, std::move(doomed));
}

}  // namespace fx2dio::demi
