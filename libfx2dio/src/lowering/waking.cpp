#include "lowering/waking.hpp"

#include <algorithm>

#include "scene/disjoint_sets.hpp"
#include "scene/solids.hpp"

namespace fx2dio {
namespace {

/// Box2D wakes two bodies when their boxes first come this close.
constexpr double waking_gap = 0.22;  // m

bool moves(const Body& body) { return body.type == BodyType::dynamic; }
bool is_asleep(const Body& body) { return moves(body) && !body.awake; }

}  // namespace

std::vector<int> undisturbed_sleepers(const Scene& scene, const JointedPairs& jointed) {
  if (std::ranges::none_of(scene.bodies, is_asleep)) return {};
  DisjointSets islands(scene.bodies.size());
  for (const Joint& joint : scene.joints) {
    if (moves(scene.bodies[joint.body_a]) && moves(scene.bodies[joint.body_b])) {
      islands.join(joint.body_a, joint.body_b);
    }
  }
  std::vector<bool> woken(scene.bodies.size());
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (!is_asleep(scene.bodies[i])) woken[islands.leader(i)] = true;
  }
  Solids(scene, jointed).for_each_near(waking_gap, [&](const Solid& a, const Solid& b) {
    woken[islands.leader(a.ref.body)] = woken[islands.leader(b.ref.body)] = true;
  });

  std::vector<int> sleepers;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (!woken[islands.leader(i)]) sleepers.push_back(i);
  }
  return sleepers;
}

}  // namespace fx2dio
