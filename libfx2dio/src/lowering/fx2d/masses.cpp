

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"
#include "scene/mass_scale.hpp"
#include "text/number.hpp"

namespace fx2dio::to_fx2d {
void scale_masses(Scene& scene, Context& context) {
  int heaviest = no_index;
  double most = fx2d::max_mass;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    if (body.type != BodyType::dynamic && !body.ignores_forces) body.mass = {};
    if (body.mass.mass > most) most = scene.bodies[heaviest = i].mass.mass;
  }
  if (heaviest == no_index) return;

  // A power of ten leaves the digits of every mass as they were.
  const double scale = std::pow(10.0, -std::ceil(std::log10(most / fx2d::max_mass)));
  context.report.mass_scale = scale;
  context.reporter.report<codes::mass_scaled>(scene.bodies[heaviest], number_text(scale),
                                              body_label(scene, heaviest), number_text(most));
  multiply_masses(scene, scale);
}

}  // namespace fx2dio::to_fx2d
