#include "scene/contact_rules.hpp"

#include <algorithm>

namespace fx2dio {

double mix(Mixing mixing, double a, double b) {
  if (mixing == Mixing::minimum) return std::min(a, b);
  return mixing == Mixing::maximum ? std::max(a, b) : std::sqrt(std::max(a * b, 0.0));
}

Surface mixed_surface(const Rules& rules, const Surface& a, const Surface& b) {
  return {mix(rules.friction_mixing, a.static_friction, b.static_friction),
          mix(rules.friction_mixing, a.dynamic_friction, b.dynamic_friction),
          mix(rules.restitution_mixing, a.restitution, b.restitution), a.sensor || b.sensor};
}

JointedPairs::JointedPairs(const Scene& scene) {
  for (const Joint& joint : scene.joints) {
    if (keeps_apart(scene.rules, joint))
      pairs_.emplace_back(std::minmax(joint.body_a, joint.body_b));
  }
  std::sort(pairs_.begin(), pairs_.end());
  pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
}

bool JointedPairs::contains(int body_a, int body_b) const {
  const std::pair<int, int> pair = std::minmax(body_a, body_b);
  return std::binary_search(pairs_.begin(), pairs_.end(), pair);
}

}  // namespace fx2dio
