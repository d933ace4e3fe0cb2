#include "verify/motion/neighbourhoods.hpp"

#include <algorithm>

#include "geometry/box_tree.hpp"
#include "geometry/shapes.hpp"
#include "scene/motion.hpp"
#include "verify/motion/ties.hpp"

namespace fx2dio::comparison {
namespace {

constexpr double leeway = 0.5;  // m at scale 1; how far from its path a perturbed body may get
// With more overlaps than this for each body, the level is one crowd.
constexpr std::size_t crowded = 32;

bool is_dynamic(const Body& body) { return body.active && body.type == BodyType::dynamic; }

/// These tie together bodies that never come near.
bool acts_from_afar(const Scene& scene) {
  const auto drifts = [](const Body& body) {
    return body.type == BodyType::fixed && has_velocity(body);
  };
  const auto is_gear = [](const Joint& joint) { return std::holds_alternative<Gear>(joint.kind); };
  return scene.rules.stop_at_first_impact || std::ranges::any_of(scene.bodies, drifts) ||
         std::ranges::any_of(scene.joints, is_gear);
}

/// By body, everywhere that it was, however it turned, and some way beyond.
std::vector<Bounds> haunts_of(const Context& context, const Trial& trial) {
  const std::vector<Body>& bodies = trial.scenes[0]->bodies;
  std::vector<Bounds> haunts(bodies.size());
  for (const std::vector<Pose>& poses : trial.runs[0].recording.poses) {
    for (std::size_t body = 0; body < bodies.size(); ++body)
      haunts[body].include(poses[body].position);
  }
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    const Body& body = bodies[index];
    const double margin = length(bounds_of(body).size()) + leeway * context.scale +
                          context.tolerances.travel * length(haunts[index].size());
    haunts[index] =
        is_dynamic(body) && !body.colliders.empty() ? haunts[index].grown(margin) : Bounds{};
  }
  return haunts;
}

}  // namespace

std::vector<int> neighbourhoods_of(const Context& context, const Trial& trial) {
  const Scene& scene = *trial.scenes[0];
  std::vector<int> numbers(scene.bodies.size());
  if (acts_from_afar(scene)) return numbers;

  DisjointSets sets(numbers.size());
  std::size_t overlaps_left = crowded * numbers.size();
  BoxTree(haunts_of(context, trial)).for_each_overlap([&](int a, int b) {
    sets.join(a, b);
    return --overlaps_left > 0;
  });
  if (overlaps_left == 0) return numbers;

  for (const Joint& joint : scene.joints) {
    if (is_dynamic(scene.bodies[joint.body_a]) && is_dynamic(scene.bodies[joint.body_b]))
      sets.join(joint.body_a, joint.body_b);
  }
  Ties ties(context, trial);
  ties.advance(static_cast<int>(trial.times.size()), [](const Tie&) {});
  std::vector<int> members(subject_count(context, trial), no_index);
  for (const Track& track : trial.tracks) {
    int& member = members[ties.leader(track.subject)];
    if (member == no_index) member = track.bodies[0];
    sets.join(member, track.bodies[0]);
  }
  for (int body = 0; body < std::ssize(numbers); ++body) numbers[body] = sets.leader(body);
  return numbers;
}

}  // namespace fx2dio::comparison
