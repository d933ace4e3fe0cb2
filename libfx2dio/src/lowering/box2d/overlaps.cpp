// Neither engine adds speed when it parts bodies that start inside each other. Where that only
// shifts them, both find the same way out. In a tangle, which turns them, each goes its own way.
#include <algorithm>

#include "diagnostics/codes/to_box2d.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"
#include "scene/solids.hpp"

namespace fx2dio::box2d {
namespace {

/// m. A shallower overlap is only a careless placing, and hardly shows.
constexpr double deep = 4 * Rules{}.skin;

/// rad. A parting that turns a body less only shifts it.
constexpr double slight_turn = 0.02;

struct Overlap {
  int a;
  int b;
  double depth;
};

std::vector<Overlap> deep_overlaps(const Scene& scene) {
  const JointedPairs jointed(scene);
  const Solids solids(scene, jointed);
  std::vector<Overlap> overlaps;
  solids.for_each_near(0, [&](const Solid& a, const Solid& b) {
    const double depth = -solids.gap_between(a, b);
    if (depth >= deep) overlaps.push_back({a.ref.body, b.ref.body, depth});
  });
  return overlaps;
}

/// The scene with nothing that would give a body speed, and only the `loose` ones free to move.
Scene parting_scene(Scene scene, const std::vector<bool>& loose) {
  scene.gravity = {};
  scene.joints.clear();
  for (std::size_t i = 0; i < loose.size(); ++i) {
    Body& body = scene.bodies[i];
    stop(body);
    body.active = body.active && (loose[i] || inverse_mass(body) == 0);
  }
  return scene;
}

/// Joins the moving bodies that overlap each other into heaps, and returns which are in one. A
/// joint would turn their parting into speed, so a heap that has one is left out.
std::vector<bool> find_heaps(const Scene& scene, std::span<const Overlap> overlaps,
                             DisjointSets& heaps) {
  std::vector<bool> loose(scene.bodies.size());
  for (const auto& [a, b, depth] : overlaps) {
    if (inverse_mass(scene.bodies[a]) == 0 || inverse_mass(scene.bodies[b]) == 0) continue;
    heaps.join(a, b);
    loose[a] = loose[b] = true;
  }
  for (const Joint& joint : scene.joints) {
    loose[heaps.leader(joint.body_a)] = loose[heaps.leader(joint.body_b)] = false;
  }
  for (int i = 0; i < std::ssize(loose); ++i) loose[i] = loose[heaps.leader(i)];
  return loose;
}

void untangle(Scene& scene, std::span<const Overlap> overlaps, Lowering& lowering) {
  DisjointSets heaps(scene.bodies.size());
  const std::vector<bool> loose = find_heaps(scene, overlaps, heaps);
  if (lowering.resting_poses == nullptr || std::ranges::count(loose, true) == 0) return;
  const std::vector<Pose> poses = lowering.resting_poses(parting_scene(scene, loose));
  const auto turn_of = [&](int i) { return std::abs(poses[i].angle - scene.bodies[i].pose.angle); };
  std::vector<bool> tangled(loose.size());
  for (int i = 0; i < std::ssize(poses); ++i) {
    if (loose[i] && turn_of(i) > slight_turn) tangled[heaps.leader(i)] = true;
  }
  for (int i = 0; i < std::ssize(poses); ++i) {
    if (!tangled[heaps.leader(i)]) continue;
    Body& body = scene.bodies[i];
    lowering.reporter.report<codes::overlap_parted>(
        body, body_label(scene, i), distance(body.pose.position, poses[i].position), turn_of(i));
    body.displacement = to_world(poses[i], to_local(body.pose, Pose{}));
    body.pose = poses[i];
  }
}

}  // namespace

void part_overlaps(Scene& scene, Lowering& lowering) {
  if (scene.rules.method != Method::xpbd) return;
  const std::vector<Overlap> overlaps = deep_overlaps(scene);
  untangle(scene, overlaps, lowering);
  std::vector<bool> reported(scene.bodies.size());
  for (const auto& [a, b, depth] : overlaps) {
    const bool parted =
        scene.bodies[a].displacement != Pose{} || scene.bodies[b].displacement != Pose{};
    if (parted || (reported[a] && reported[b])) continue;
    reported[a] = reported[b] = true;
    lowering.reporter.report<codes::overlap_parted_slowly>(scene.bodies[b], body_label(scene, b),
                                                           depth, body_label(scene, a));
  }
}

}  // namespace fx2dio::box2d
