#include <algorithm>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/density.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"
#include "scene/solids.hpp"
#include "text/number.hpp"

namespace fx2dio::box2d {
namespace {

/// Times the heaviest body: enough to brush it aside, and little enough for the solver.
constexpr double overwhelming = 1000;

double heaviest_mass(const Scene& scene) {
  double mass = 1;
  for (const Body& body : scene.bodies) {
    if (inverse_mass(body) > 0) mass = std::max(mass, body.mass.mass);
  }
  return mass;
}

BodyType unmoved_type(const Body& body) {
  return body.velocity == Vec2{} && body.angular_velocity == 0 ? BodyType::fixed
                                                               : BodyType::kinematic;
}

/// Hinges the body to a new one that keeps its velocity.
void add_pivot(Scene& scene, int index, double mass) {
  Body& body = scene.bodies[index];
  body.mass.mass = mass;
  body.gravity_scale = 0;

  Body pivot;
  pivot.name = body.name + "_pivot";
  pivot.lineage = {Role::piece, body.lineage.source};
  pivot.pose.position = world_center(body);
  pivot.velocity = velocity_at(body, pivot.pose.position);
  pivot.type = unmoved_type(pivot);

  Joint hinge;
  hinge.name = pivot.name;
  hinge.lineage = pivot.lineage;
  hinge.body_a = static_cast<int>(scene.bodies.size());
  hinge.body_b = index;
  hinge.anchor_b = body.mass.center;
  scene.joints.push_back(std::move(hinge));
  scene.bodies.push_back(std::move(pivot));
}

/// Two bodies that nothing can push pass through each other.
void part_unyielding_bodies(Scene& scene) {
  std::int16_t lowest = 0;
  for (const Body& body : scene.bodies) {
    for (const Collider& collider : body.colliders)
      lowest = std::min(lowest, collider.filter.group);
  }
  for (Body& body : scene.bodies) {
    if (inverse_mass(body) > 0) continue;
    for (Collider& collider : body.colliders) {
      if (collider.filter.group == 0) collider.filter.group = static_cast<std::int16_t>(lowest - 1);
    }
  }
}

}  // namespace

void replace_unyielding_bodies(Scene& scene, Lowering& lowering) {
  const double heaviest = heaviest_mass(scene);
  std::vector<int> falling;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    if (body.type != BodyType::dynamic || inverse_mass(body) > 0) continue;
    if (inverse_inertia(body) > 0) {
      lowering.reporter.report<codes::body_pivoted>(body, body_label(scene, i));
      add_pivot(scene, i, heaviest);
    } else if (gravity_share(body) * scene.gravity != Vec2{}) {
      falling.push_back(i);
    } else {
      body.type = unmoved_type(body);
    }
  }

  if (!falling.empty()) part_unyielding_bodies(scene);
  for (const int i : falling) {
    Body& body = scene.bodies[i];
    body.mass = {overwhelming * heaviest, body.mass.center, 0};
    lowering.reporter.report<codes::body_made_heavy>(body, body_label(scene, i),
                                                     number_text(body.mass.mass));
  }
  for (Body& body : scene.bodies) body.ignores_forces = false;
}

void mark_bullets(Scene& scene, Lowering& lowering) {
  if (scene.rules.method != Method::xpbd) return;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const double speed = length(body.velocity);
    if (body.type != BodyType::dynamic || body.bullet || speed == 0) continue;
    if (speed / scene.rules.steps_per_second <= solid_width(body)) continue;
    body.bullet = true;
    lowering.reporter.report<codes::bullet_added>(body, body_label(scene, i), speed);
  }
}

void derive_densities(Scene& scene, Lowering&) {
  if (is_native(scene.rules)) return;
  for (Body& body : scene.bodies) match_density_to_mass(body);
}

}  // namespace fx2dio::box2d
