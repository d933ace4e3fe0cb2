#include <algorithm>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"
#include "text/number.hpp"

namespace fx2dio::to_fx2d {
namespace {

void scale_efforts(Joint& joint, double scale) {
  if (joint.compliance) *joint.compliance /= scale;
  if (!joint.servo) return;
  Servo& servo = *joint.servo;
  for (double* value : {&servo.p, &servo.i, &servo.d, &servo.max_effort}) *value *= scale;
  if (servo.mode == ControlMode::effort) servo.target *= scale;
}

}  // namespace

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
  for (Body& body : scene.bodies) {
    body.mass.mass = std::min(scale * body.mass.mass, fx2d::max_mass);
    body.mass.inertia *= scale;
  }
  for (Joint& joint : scene.joints) scale_efforts(joint, scale);
}

}  // namespace fx2dio::to_fx2d
