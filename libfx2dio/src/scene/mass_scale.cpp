#include "scene/mass_scale.hpp"

namespace fx2dio {

void multiply_masses(Scene& scene, double factor) {
  for (Body& body : scene.bodies) {
    body.mass.mass *= factor;
    body.mass.inertia *= factor;
  }
  for (Joint& joint : scene.joints) {
    if (joint.compliance) *joint.compliance /= factor;
    if (!joint.servo) continue;
    Servo& servo = *joint.servo;
    servo.max_effort *= factor;
    if (servo.mode == ControlMode::effort) {
      servo.target *= factor;
    } else {
      for (double* gain : {&servo.p, &servo.i, &servo.d}) *gain *= factor;
    }
  }
}

}  // namespace fx2dio
