// Joints that start cold carry a load through a light body only a little in each iteration.
#include "diagnostics/codes/demi.hpp"
#include "formats/demi/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::demi {
namespace {

/// Of a load's mass over its bearer's. In the engine, a crane's 4 m arm falls 0.3 m behind in 2 s
/// at 6, and 1.2 m at 25.
constexpr double heavy_ratio = 5;

/// Friction and mouse joints hold nothing up.
std::vector<std::vector<int>> neighbours_of(const Scene& scene) {
  std::vector<std::vector<int>> neighbours(scene.bodies.size());
  for (const Joint& joint : scene.joints) {
    if (std::holds_alternative<Friction>(joint.kind) || std::holds_alternative<Mouse>(joint.kind))
      continue;
    neighbours[joint.body_a].push_back(joint.body_b);
    neighbours[joint.body_b].push_back(joint.body_a);
  }
  return neighbours;
}

}  // namespace

void report_overloads(const Scene& scene, Reporter& reporter) {
  // Outwards from the unmoved bodies, each other hangs from the first that reaches it.
  const std::vector<std::vector<int>> neighbours = neighbours_of(scene);
  std::vector<int> bearer(scene.bodies.size(), no_index);
  std::vector<int> reached;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (!is_dynamic(scene.bodies[i])) reached.push_back(i);
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const int body : neighbours[reached[next]]) {
      if (bearer[body] != no_index || !is_dynamic(scene.bodies[body])) continue;
      bearer[body] = reached[next];
      reached.push_back(body);
    }
  }

  // A load is reported once, with the lightest body that it hangs by.
  const auto mass = [&](int body) { return scene.bodies[body].mass.mass; };
  std::vector<int> lightest(scene.bodies.size(), no_index);
  for (const int body : reached) {
    if (bearer[body] == no_index) continue;
    const int above = lightest[bearer[body]];
    lightest[body] = above != no_index && mass(above) <= mass(body) ? above : body;
    if (above == no_index || mass(body) < heavy_ratio * mass(above)) continue;
    reporter.report<codes::demi_joint_overloaded>(scene.bodies[above], body_label(scene, above),
                                                  body_label(scene, body),
                                                  mass(body) / mass(above));
  }
}

}  // namespace fx2dio::demi
