#include <algorithm>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/rig.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr double unnoticed_damping = 0.02;  // 1/s
/// Each damped body costs up to three entities and keeps its neighbours awake.
constexpr int most_damped_bodies = 200;

/// Brakes the body against an anchor of its own, in proportion to its speed.
void add_brakes(Scene& scene, int index, const Whole& whole, double linear, double angular) {
  Rig rig(scene, scene.bodies[index], {Role::scenery, index}, "damps " + body_label(scene, index));
  const MassProperties own = scene.bodies[index].mass;
  const int anchor = rig.add_anchor(whole.center);
  if (linear > 0) {
    const Servo drag = speed_servo(0, std::min(linear / whole.inverse_mass, own.mass / substep));
    rig.gantry(anchor, index, whole.center, {{1, 0}, {drag}, {drag}, linear * substep > 0.005});
  }
  if (angular > 0) {
    rig.slack(anchor, index,
              speed_servo(0, std::min(angular / whole.inverse_inertia, own.inertia / substep / 2)));
  }
}

}  // namespace

void emulate_damping(Scene& scene, Context& context) {
  const bool target_damps = !context.reading.quirks.damping_ignored;
  const bool source_damps = !context.source_rules.quirks.damping_ignored;
  // Damping that does nothing may stay, unless another reading of the file would act on it.
  if (!source_damps && !target_damps && !context.portable()) return;
  int budget = most_damped_bodies;
  std::vector<double> native_damping(context.wholes.size());
  for (int i = 0; i < std::ssize(context.wholes); ++i) {
    const Whole& whole = context.wholes[i];
    double linear = std::exchange(scene.bodies[i].linear_damping, 0);
    double angular = std::exchange(scene.bodies[i].angular_damping, 0);
    if (!source_damps || whole.type != BodyType::dynamic) continue;
    if (whole.inverse_mass == 0) linear = angular;
    if (whole.inverse_inertia == 0) angular = linear;
    if (target_damps) native_damping[i] = std::min(linear, angular);
    linear = whole.inverse_mass > 0 ? linear - native_damping[i] : 0;
    angular = whole.inverse_inertia > 0 ? angular - native_damping[i] : 0;
    if (linear <= 0 && angular <= 0) continue;

    if (std::max(linear, angular) < unnoticed_damping || budget == 0 || room_left(scene) < 3) {
      context.reporter.report<codes::damping_left_out>(scene.bodies[i], body_label(scene, i));
      continue;
    }
    --budget;
    add_brakes(scene, i, whole, linear < unnoticed_damping ? 0 : linear, angular);
    context.reporter.report<codes::damping_emulated>(scene.bodies[i], body_label(scene, i));
  }
  for (Body& entity : scene.bodies) {
    if (!is_part(entity)) continue;
    entity.linear_damping = entity.angular_damping = native_damping[entity.lineage.source];
  }
}

}  // namespace fx2dio::to_fx2d
