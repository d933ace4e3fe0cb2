#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "diagnostics/codes/lint.hpp"
#include "geometry/shapes.hpp"
#include "lint/formats/fx2d_rules.hpp"
#include "lint/outline.hpp"
#include "scene/labels.hpp"

namespace fx2dio::linting {
namespace {

/// Enough to tell which side of a chain the level is on.
constexpr std::size_t most_witnesses = 64;

const Chain* chain_of(const Body& body) {
  return body.colliders.empty() ? nullptr : std::get_if<Chain>(&body.colliders[0].shape);
}

/// The same for a chain and its reverse, to a millimetre.
std::array<double, 4> outline_of(const Chain& chain, const Pose& pose) {
  const Bounds box = bounds_of(chain, pose);
  const auto rounded = [](double value) { return std::round(1000 * value); };
  return {rounded(box.lower.x), rounded(box.lower.y), rounded(box.upper.x), rounded(box.upper.y)};
}

std::vector<int> witnesses_of(const Scene& scene) {
  std::vector<int> falling;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (inverse_mass(body) > 0 && gravity_share(body) > 0 && !body.colliders.empty()) {
      falling.push_back(i);
    }
  }
  std::vector<int> chosen;
  const std::size_t stride = falling.size() / most_witnesses + 1;
  for (std::size_t i = 0; i < falling.size(); i += stride) chosen.push_back(falling[i]);
  return chosen;
}

enum class Side { unseen, front, back };

/// The face of the first segment that a ray meets.
Side side_met(const Chain& chain, Vec2 origin, Vec2 direction) {
  Side side = Side::unseen;
  double nearest = unlimited;
  for (std::size_t i = 1; i < chain.points.size(); ++i) {
    const Vec2 from = chain.points[i - 1] - origin;
    const Vec2 to = chain.points[i] - origin;
    if ((cross(direction, from) > 0) == (cross(direction, to) > 0)) continue;
    const double reach = cross(from, to) / cross(direction, to - from);
    if (reach < 0 || reach >= nearest) continue;
    nearest = reach;
    side = cross(from, to) > 0 ? Side::front : Side::back;
  }
  return side;
}

/// A body that will fall onto the back of the chain, unless another is over or under its front.
int victim_of(const Scene& scene, const Body& owner, const std::vector<int>& witnesses) {
  const Chain& chain = *chain_of(owner);
  const Vec2 down = rotated(scene.gravity, -owner.pose.angle);
  int victim = no_index;
  for (const int witness : witnesses) {
    const Vec2 origin = to_local(owner.pose, scene.bodies[witness].pose.position);
    const Side below = side_met(chain, origin, down);
    if (below == Side::front || side_met(chain, origin, -down) == Side::front) return no_index;
    if (below == Side::back && victim == no_index) victim = witness;
  }
  return victim;
}

}  // namespace

void check_fx2d_chains(const Context& context) {
  const Scene& scene = context.scene;
  std::map<std::array<double, 4>, std::vector<int>> chains;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (const Chain* chain = chain_of(body)) chains[outline_of(*chain, body.pose)].push_back(i);
  }
  const std::vector<int> witnesses = witnesses_of(scene);
  for (const auto& [outline, owners] : chains) {
    if (owners.size() > 1) continue;  // back to back, they hold on both sides
    const Body& owner = scene.bodies[owners[0]];
    const int victim = inverse_mass(owner) > 0 ? no_index : victim_of(scene, owner, witnesses);
    if (victim == no_index) continue;
    const Node node = Trail(context.document, owner.location.offset).object();
    context.findings.report<codes::chain_faces_away>(
        subject_under(node, {"collision", "geometry", "chain"}), body_label(scene, owners[0]),
        body_label(scene, victim));
  }
}

}  // namespace fx2dio::linting
