#include <cmath>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"
#include "scene/mass_scale.hpp"
#include "text/number.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// Fx2D's joints give way by 1e-7 m/N, which is a centimetre under the weight of this many kg.
constexpr double most_hung_mass = 1e4;

/// The most that each entity may weigh.
std::vector<double> mass_limits(const Scene& scene, const Context& context) {
  std::vector<double> limits(scene.bodies.size(), fx2d::max_mass);
  if (context.native()) return limits;
  for (const Joint& joint : scene.joints) {
    if (std::holds_alternative<Friction>(joint.kind)) continue;
    for (const int entity : {joint.body_a, joint.body_b}) {
      const Body& body = scene.bodies[entity];
      if (is_part(body) && context.wholes[body.lineage.source].type == BodyType::dynamic)
        limits[entity] = most_hung_mass;
    }
  }
  return limits;
}

}  // namespace

void scale_masses(Scene& scene, Context& context) {
  const std::vector<double> limits = mass_limits(scene, context);
  int heaviest = no_index;
  double excess = 1;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    if (body.type != BodyType::dynamic && !body.ignores_forces) body.mass = {};
    if (body.mass.mass / limits[i] <= excess) continue;
    excess = body.mass.mass / limits[i];
    heaviest = i;
  }
  if (heaviest == no_index) return;

  // A power of ten leaves the digits of every mass as they were.
  const double scale = std::pow(10.0, -std::ceil(std::log10(excess)));
  const double most = scene.bodies[heaviest].mass.mass;
  context.report.mass_scale = scale;
  context.reporter.report<codes::mass_scaled>(scene.bodies[heaviest], number_text(scale),
                                              body_label(scene, heaviest), number_text(most));
  multiply_masses(scene, scale);
}

}  // namespace fx2dio::to_fx2d
