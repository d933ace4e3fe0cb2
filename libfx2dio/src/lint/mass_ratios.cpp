#include "lint/mass_ratios.hpp"

#include <map>
#include <set>

#include "scene/disjoint_sets.hpp"

namespace fx2dio::linting {

std::vector<Clash> overloaded_by_joints(const Scene& scene) {
  std::map<int, Clash> worst;
  std::vector<std::pair<int, int>> holds;  // a body, and a fixed or far heavier one that holds it
  DisjointSets strings(scene.bodies.size());
  std::set<int> strung;
  for (const Joint& joint : scene.joints) {
    if (std::holds_alternative<Friction>(joint.kind)) continue;
    int light = joint.body_a;
    int heavy = joint.body_b;
    if (inverse_mass(scene.bodies[light]) < inverse_mass(scene.bodies[heavy]))
      std::swap(light, heavy);
    const double ratio = mass_ratio(scene.bodies[light], scene.bodies[heavy]);
    if (ratio > 0 && ratio <= worst_mass_ratio) {
      strings.join(light, heavy);
      strung.insert({light, heavy});
      continue;
    }
    holds.emplace_back(light, heavy);
    if (ratio > 0 && !scene.bodies[light].colliders.empty() && ratio > worst[light].size) {
      worst[light] = {light, heavy, ratio};
    }
  }
  std::map<int, std::set<int>> holders;
  for (const auto& [body, holder] : holds) holders[strings.leader(body)].insert(holder);

  std::vector<Clash> clashes;
  for (const auto& [body, clash] : worst) {
    const auto& its_holders = holders[strings.leader(body)];
    const bool dangles = strung.contains(body) && its_holders.size() == 1;
    if (!dangles) clashes.push_back(clash);
  }
  return clashes;
}

}  // namespace fx2dio::linting
