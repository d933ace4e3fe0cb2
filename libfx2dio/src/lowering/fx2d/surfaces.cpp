#include <algorithm>
#include <array>
#include <set>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/friction_fit.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/face_contact.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// Fx2D doubles friction where a face lies on a face, but not where a corner does. Halving suits a
/// body that slides; halving only the dynamic friction suits one that also tips or walks.
enum class Grip { halved, halved_when_sliding, whole };
constexpr std::array<std::string_view, 3> grips{"halved", "halved when sliding", "whole"};
constexpr Topic grip_topic{"friction", Topic::About::body, grips};
/// A block's landing on a corner soon ends, and it then lies on a face with twice the friction.
constexpr std::array<double, 3> block_grip_prices{0, 0.05, 0.25};
constexpr Topic block_grip_topic{"friction", Topic::About::body, grips, block_grip_prices};

/// Three decimals are plenty for a fitted value, and read better.
constexpr double per_unit = 1000;

bool has_level_underside(const std::vector<Vec2>& vertices, Vec2 gravity) {
  constexpr double parallel = 0.9999;  // cosine
  const Vec2 level = perpendicular(normalized(gravity));
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec2 side = vertices[(i + 1) % vertices.size()] - vertices[i];
    if (dot(normalized(side), level) > parallel) return true;
  }
  return false;
}

Grip usual_grip(const Body& entity, const Polygon& polygon, Vec2 gravity) {
  if (entity.lineage.role == Role::original && polygon.vertices.size() <= 4) return Grip::halved;
  if (inverse_inertia(entity) > 0 || gravity == Vec2{}) return Grip::halved_when_sliding;
  // Of many sides, some lie parallel to the ground by chance, but seldom those that it stands on.
  return has_level_underside(polygon.vertices, gravity) ? Grip::halved : Grip::whole;
}

class SurfaceFitter {
 public:
  SurfaceFitter(Scene& scene, Context& context) : scene_(scene), context_(context) {}

  void run() {
    const Mixing mixing = fx2d::rules_under(context_.reading).friction_mixing;
    if (doubles_alike() && mixing == context_.source_rules.friction_mixing) return;
    choose_grips();
    std::vector<Encounter> pairs = likely_encounters(scene_);
    std::erase_if(pairs, [&](const Encounter& pair) {
      const int a = scene_.bodies[pair.a.body].lineage.source;
      const int b = scene_.bodies[pair.b.body].lineage.source;
      return a == b || context_.source_pairs.contains(a, b);
    });
    const auto sticking = goals_for(pairs, &Surface::static_friction, Grip::halved);
    const auto sliding = goals_for(pairs, &Surface::dynamic_friction, Grip::halved_when_sliding);
    std::vector<double> before;
    before.reserve(context_.wholes.size());
    for (int i = 0; i < std::ssize(context_.wholes); ++i) before.push_back(friction_of(i));

    fit_friction(scene_, &Surface::static_friction, mixing, sticking);
    report_misses(fit_friction(scene_, &Surface::dynamic_friction, mixing, sliding));
    report_raised_grips(sticking);
    for (int i = 0; i < std::ssize(before); ++i) {
      if (std::abs(friction_of(i) - before[i]) < 1 / per_unit) continue;
      context_.reporter.report<codes::friction_fitted>(scene_.bodies[i], body_label(scene_, i),
                                                       before[i], friction_of(i));
    }
  }

 private:
  bool doubles_alike() const {
    return context_.source_rules.quirks.friction_per_point ==
           context_.reading.quirks.friction_per_point;
  }

  /// What makes up, on the target, for its doubling of the pair's friction or for the source's.
  double face_factor(const Encounter& pair) const {
    const auto doubling = [&](const Quirks& quirks) {
      const bool doubles =
          friction_doubles(quirks, scene_.bodies[pair.a.body], collider_at(scene_, pair.a).shape,
                           scene_.bodies[pair.b.body], collider_at(scene_, pair.b).shape);
      return doubles ? 2.0 : 1.0;
    };
    return doubling(context_.source_rules.quirks) / doubling(context_.reading.quirks);
  }

  double friction_of(int entity) const {
    const auto& colliders = scene_.bodies[entity].colliders;
    return colliders.empty() ? 0 : colliders[0].surface.dynamic_friction;
  }

  void choose_grips() {
    std::vector<std::optional<Grip>> usual(context_.wholes.size());
    for (const Body& entity : scene_.bodies) {
      if (!is_solid(entity) || entity.type != BodyType::dynamic) continue;
      const auto* polygon = std::get_if<Polygon>(&entity.colliders[0].shape);
      if (polygon == nullptr) continue;
      const Grip grip = usual_grip(entity, *polygon, scene_.gravity);
      std::optional<Grip>& whole = usual[entity.lineage.source];
      whole = std::min(whole.value_or(grip), grip);
    }
    grips_.assign(usual.size(), Grip::halved);
    for (int body = 0; body < std::ssize(usual); ++body) {
      if (!usual[body]) continue;
      const bool turns = context_.wholes[body].inverse_inertia > 0;
      const bool block = turns && usual[body] == Grip::halved;
      grips_[body] = context_.choose(block ? block_grip_topic : grip_topic, body, *usual[body]);
      if (turns && grips_[body] > *usual[body]) raised_.insert(body);
    }
  }

  /// Friction between faces is corrected for the grips up to `last_corrected`.
  std::vector<FrictionGoal> goals_for(const std::vector<Encounter>& pairs, double Surface::*field,
                                      Grip last_corrected) const {
    std::vector<FrictionGoal> goals;
    goals.reserve(pairs.size());
    for (const Encounter& pair : pairs) {
      const Collider& a = collider_at(scene_, pair.a);
      const Collider& b = collider_at(scene_, pair.b);
      const Grip grip = std::max(grips_[scene_.bodies[pair.a.body].lineage.source],
                                 grips_[scene_.bodies[pair.b.body].lineage.source]);
      const double factor = grip <= last_corrected ? face_factor(pair) : 1;
      const double friction =
          mix(context_.source_rules.friction_mixing, a.surface.*field, b.surface.*field);
      goals.push_back({pair, std::round(per_unit * friction * factor) / per_unit});
    }
    return goals;
  }

  /// Names, once, each body whose grip was chosen for a corner though it can come to lie on a face.
  void report_raised_grips(const std::vector<FrictionGoal>& goals) {
    std::vector<FrictionMiss> misses;
    for (const FrictionGoal& goal : goals) {
      const double factor = face_factor(goal.pair);
      if (goal.friction == 0 || factor == 1) continue;
      for (const int entity : {goal.pair.a.body, goal.pair.b.body}) {
        const int body = scene_.bodies[entity].lineage.source;
        if (raised_.erase(body) > 0) misses.push_back({goal, goal.friction / factor});
      }
    }
    report_misses(misses);
  }

  void report_misses(const std::vector<FrictionMiss>& misses) const {
    for (const auto& [goal, achieved] : misses) {
      const int a = scene_.bodies[goal.pair.a.body].lineage.source;
      const int b = scene_.bodies[goal.pair.b.body].lineage.source;
      const int moving = context_.wholes[a].type == BodyType::dynamic ? a : b;
      context_.reporter.report<codes::friction_unmatched>(
          scene_.bodies[moving], body_label(scene_, a), body_label(scene_, b), achieved,
          goal.friction);
    }
  }

  Scene& scene_;
  Context& context_;

  std::vector<Grip> grips_;  // of each source body
  std::set<int> raised_;     // the bodies that turn and grip more than is usual for them
};

}  // namespace

void fit_surfaces(Scene& scene, Context& context) {
  constexpr double most_friction = 10;
  SurfaceFitter(scene, context).run();
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      Surface& surface = collider.surface;
      surface.static_friction = std::clamp(surface.static_friction, 0.0, most_friction);
      surface.dynamic_friction = std::clamp(surface.dynamic_friction, 0.0, most_friction);
      if (surface.restitution > 1 && !surface.sensor) {
        context.reporter.report<codes::bounce_capped>({collider.location, scene.bodies[i].name},
                                                      body_label(scene, i), surface.restitution);
      }
      surface.restitution = std::clamp(surface.restitution, 0.0, 1.0);
    }
  }
}

}  // namespace fx2dio::to_fx2d
