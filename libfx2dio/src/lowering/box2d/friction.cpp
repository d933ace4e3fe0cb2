#include <array>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lowering/box2d/passes.hpp"
#include "lowering/friction_fit.hpp"
#include "scene/contact_rules.hpp"
#include "scene/face_contact.hpp"
#include "scene/labels.hpp"
#include "text/number.hpp"

namespace fx2dio::box2d {
namespace {

/// Fx2D's doubling ends as soon as a corner lifts, so it never tips over a body that slides freely.
enum class Grip { by_pair, sliding, sticking, upright };
constexpr std::array<std::string_view, 4> grips{"static at rest", "dynamic", "static",
                                                "short of tipping"};
constexpr Topic grip_topic{"friction", Topic::About::scene, grips};

Shape in_world(const Scene& scene, ColliderRef ref) {
  return transformed(collider_at(scene, ref).shape, scene.bodies[ref.body].pose);
}

/// Whether the pair starts touching and at rest on a slope that only static friction can hold.
bool must_stick(const Scene& scene, const Encounter& pair, double sliding, double sticking) {
  const Body& a = scene.bodies[pair.a.body];
  const Body& b = scene.bodies[pair.b.body];
  if (sticking <= sliding || pair.likelihood < 1 || a.velocity != b.velocity) return false;
  const Shape first = in_world(scene, pair.a);
  const Shape second = in_world(scene, pair.b);
  // The gap grows fastest along the normal.
  const auto opening = [&](Vec2 direction) {
    constexpr double nudge = 1e-4;  // m
    return std::abs(separation(first, transformed(second, {nudge * direction})) -
                    separation(first, transformed(second, {-nudge * direction})));
  };
  const double along = opening(perpendicular(normalized(scene.gravity)));
  const double into = opening(normalized(scene.gravity));
  return along > sliding * into && along <= sticking * into;
}

/// The most friction at which the upper body of a pair still slides upright.
double tipping_friction(const Scene& scene, const Encounter& pair,
                        const std::vector<bool>& jointed) {
  constexpr double margin = 0.93;
  const auto height = [&](int body) {
    return -dot(world_center(scene.bodies[body]), scene.gravity);
  };
  const int upper = height(pair.a.body) > height(pair.b.body) ? pair.a.body : pair.b.body;
  const Body& body = scene.bodies[upper];
  if (jointed[upper] || inverse_inertia(body) == 0 || scene.gravity == Vec2{}) return unlimited;
  const double tilt = body.pose.angle - std::atan2(scene.gravity.x, -scene.gravity.y);
  const Vec2 size = solid_size(body, std::round(tilt / (pi / 2)) * (pi / 2));
  return size.y > 0 ? margin * size.x / size.y : unlimited;
}

std::vector<FrictionGoal> goals_for(const Scene& scene, Grip grip) {
  std::vector<bool> jointed(scene.bodies.size());
  for (const Joint& joint : scene.joints) jointed[joint.body_a] = jointed[joint.body_b] = true;
  std::vector<FrictionGoal> goals;
  for (const Encounter& pair : likely_encounters(scene)) {
    const Collider& a = collider_at(scene, pair.a);
    const Collider& b = collider_at(scene, pair.b);
    const Surface mixed = mixed_surface(scene.rules, a.surface, b.surface);
    const bool doubles =
        friction_doubles(scene.rules.quirks, scene.bodies[pair.a.body], in_world(scene, pair.a),
                         scene.bodies[pair.b.body], in_world(scene, pair.b));
    const double points = doubles ? 2 : 1;
    const double most = grip == Grip::upright ? tipping_friction(scene, pair, jointed) : unlimited;
    const double sliding =
        std::min(points * mixed.dynamic_friction, std::max(mixed.dynamic_friction, most));
    const double sticking = points * mixed.static_friction;
    const bool sticks = grip == Grip::sticking ||
                        (grip == Grip::by_pair && must_stick(scene, pair, sliding, sticking));
    goals.push_back({pair, sticks ? sticking : sliding});
  }
  return goals;
}

void fit(Scene& scene, Lowering& lowering) {
  const auto grip = static_cast<Grip>(lowering.chooser.choose(grip_topic, no_index, 0));
  const auto short_text = [](double friction) { return fmt::format("{:.2g}", friction); };
  for (const auto& [goal, achieved] : fit_friction(
           scene, &Surface::dynamic_friction, Mixing::geometric_mean, goals_for(scene, grip))) {
    lowering.reporter.report<codes::friction_approximated>(
        scene.bodies[goal.pair.a.body], body_label(scene, goal.pair.a.body),
        body_label(scene, goal.pair.b.body), short_text(achieved), short_text(goal.friction));
  }
}

}  // namespace

void refit_friction(Scene& scene, Lowering& lowering) {
  std::vector<double> before;
  for (const Body& body : scene.bodies) {
    for (const Collider& each : body.colliders) before.push_back(each.surface.dynamic_friction);
  }
  if (!is_native(scene.rules)) fit(scene, lowering);

  auto sliding = before.begin();
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      const double friction = collider.surface.dynamic_friction;
      if (friction == *sliding++ && friction == collider.surface.static_friction) continue;
      collider.surface.static_friction = friction;
      lowering.reporter.report<codes::friction_refitted>(scene.bodies[i], body_label(scene, i),
                                                         number_text(friction));
    }
  }
}

}  // namespace fx2dio::box2d
