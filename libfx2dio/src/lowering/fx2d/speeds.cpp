#include <algorithm>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"
#include "scene/solids.hpp"

// Box2D caps every speed, and sweeps what is fast. Fx2D does neither.
namespace fx2dio::to_fx2d {
namespace {

void report_fastest_fall(const Scene& scene, double most, Reporter& reporter) {
  constexpr double seconds = 3;  // as long as the walls leave room for
  const double gravity = length(scene.gravity);
  if (gravity * seconds <= most) return;
  const Vec2 size = bounds_of(scene).size();
  const double reached =
      std::sqrt(2 * (std::abs(scene.gravity.x) * size.x + std::abs(scene.gravity.y) * size.y));
  if (reached > most) reporter.report<codes::fall_uncapped>(scene, reached, most);
}

/// A body whose middle gets past a thin shape in one substep is pushed out on the far side.
void report_tunnelling(const Scene& scene, int index, Context& context) {
  const Body& body = scene.bodies[index];
  if (body.type != BodyType::dynamic || !body.active || body.velocity == Vec2{}) return;
  if (!scene.rules.continuous || (body.bullet && !context.reading.quirks.bullets_ignored)) return;
  const double safe = (solid_width(body) / 2 + thinnest_slab) / substep;
  if (const double speed = length(body.velocity); speed > safe)
    context.reporter.report<codes::may_tunnel>(body, body_label(scene, index), speed, safe);
}

}  // namespace

void cap_speeds(Scene& scene, Context& context) {
  if (context.native()) return;
  constexpr double longest_step = 2;  // m
  const double most = longest_step * scene.rules.steps_per_second * scene.rules.substeps;
  report_fastest_fall(scene, most, context.reporter);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const double speed = length(body.velocity);
    if (body.type != BodyType::fixed && speed > most) {
      context.reporter.report<codes::speed_capped>(body, body_label(scene, i), most, speed);
      body.velocity = most / speed * body.velocity;
    }
    report_tunnelling(scene, i, context);
  }
}

}  // namespace fx2dio::to_fx2d
