#include "lowering/fx2d/room.hpp"

#include <algorithm>
#include <map>

#include "geometry/shapes.hpp"
#include "lowering/fx2d/reach.hpp"
#include "scene/disjoint_sets.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr double flight_seconds = 3;
constexpr double cruise_seconds = 20;  // for a kinematic body, which nothing else will stop
constexpr double sideways_room = 10;   // m, for what rolls off the end of a floor
constexpr double wall_clearance = 1;   // m that a wall must rise above all that it holds in
constexpr double margin = 1;           // m
/// Scenery further than this to the left of or below all that moves is left outside the walls, to
/// keep what moves where float32 is fine.
constexpr double furthest_scenery = 250;  // m
constexpr double deepest_landing = 2000;  // m; the same, where things fall towards it

/// The sides of the level that fixed, solid shapes close off.
class Enclosure {
 public:
  /// For a collider with this filter.
  Enclosure(const Scene& scene, const Filter& filter) {
    for (const Body& body : scene.bodies) {
      if (body.type == BodyType::fixed && is_solid(body) &&
          filters_collide(body.colliders[0].filter, filter)) {
        boxes_.push_back(bounds_of(body));
      }
    }
    for (const Bounds& box : boxes_) whole_.include(box);
  }

  /// Whether the outermost fixed shapes make a floor and two walls around everything in `movers`.
  bool holds(const Bounds& movers, Vec2 gravity) const {
    if (boxes_.empty() || gravity.x != 0 || gravity.y >= 0) return false;
    const Bounds inside{whole_.lower, {whole_.upper.x, std::max(whole_.upper.y, movers.upper.y)}};
    if (!inside.contains(movers)) return false;
    const Range height{movers.lower.y, movers.upper.y + wall_clearance};
    return covered({whole_.lower.x, whole_.upper.x}, &Vec2::x,
                   [&](const Bounds& box) { return box.lower.y <= movers.lower.y; }) &&
           covered(
               height, &Vec2::y,
               [&](const Bounds& box) { return is_wall(box) && box.lower.x <= movers.lower.x; }) &&
           covered(height, &Vec2::y, [&](const Bounds& box) {
             return is_wall(box) && box.upper.x >= movers.upper.x;
           });
  }

 private:
  static bool is_wall(const Bounds& box) { return box.size().y > box.size().x; }

  template <class Test>
  bool covered(Range range, double Vec2::*axis, Test counts) const {
    std::vector<std::pair<double, double>> spans;
    for (const Bounds& box : boxes_) {
      if (counts(box)) spans.emplace_back(box.lower.*axis, box.upper.*axis);
    }
    std::sort(spans.begin(), spans.end());
    constexpr double crack = 0.05;  // m
    for (const auto& [from, to] : spans) {
      if (from <= range.lower + crack) range.lower = std::max(range.lower, to);
    }
    return range.lower + crack >= range.upper && !spans.empty();
  }

  std::vector<Bounds> boxes_;
  Bounds whole_;
};

/// Where the origin of a body gets to if nothing stops it. It may pass on `knock` times its speed.
Bounds flight_of(const Body& body, Vec2 gravity, double knock = 1) {
  const Vec2 start = body.pose.position;
  Bounds flight{start, start};
  if (body.type == BodyType::kinematic) {
    flight.include(start + cruise_seconds * body.velocity);
    return flight;
  }
  constexpr int samples = 6;
  for (int k = 1; k <= samples; ++k) {
    const double t = flight_seconds * k / samples;
    flight.include(start + t * body.velocity + gravity_share(body) * t * t / 2 * gravity);
  }
  // A bounce may turn any speed upwards or back the other way.
  const double speed = knock * length(body.velocity);
  const double pull = gravity_share(body) * length(gravity);
  const double climb = pull > 0 ? std::min(square(speed) / (2 * pull), flight_seconds * speed)
                                : flight_seconds * speed;
  flight.include(Bounds{start, start}.grown(climb));
  flight.include(start - flight_seconds * knock * Vec2{body.velocity.x, 0});
  flight.include(start + flight_seconds * knock * Vec2{body.velocity.x, 0});
  return flight;
}

/// The speed at which the body sends the lightest one off in an elastic hit, over its own.
double knock_of(const Whole& hitter, double lightest_inverse_mass) {
  if (hitter.inverse_mass == 0) return 1;
  return 2 * lightest_inverse_mass / (lightest_inverse_mass + hitter.inverse_mass);
}

/// Where the motors of sliders can drive their two entities.
Bounds driven_travel(const Scene& scene) {
  Bounds travel;
  for (const Joint& joint : scene.joints) {
    const auto* slider = std::get_if<Prismatic>(&joint.kind);
    if (slider == nullptr || !joint.servo || joint.servo->mode == ControlMode::effort) continue;
    const Servo& servo = *joint.servo;
    const bool cruises = servo.mode == ControlMode::velocity;
    Range stroke{0, servo.target * (cruises ? cruise_seconds : 1)};
    // Game code may reverse the motor, so the whole of a limited stroke counts.
    if (cruises && slider->limit.enabled) stroke = {slider->limit.lower, slider->limit.upper};
    if (stroke.upper - stroke.lower >= fx2d::default_travel) continue;
    const Vec2 axis = rotated(slider->axis, scene.bodies[joint.body_a].pose.angle);
    const bool child_moves = inverse_mass(scene.bodies[joint.body_b]) > 0;
    const Vec2 start = scene.bodies[child_moves ? joint.body_b : joint.body_a].pose.position;
    for (const double end : {stroke.lower, stroke.upper})
      travel.include(start + (child_moves ? end : -end) * axis);
  }
  return travel;
}

/// How far below what moves the scenery must still be within the walls.
double landing_depth(const Scene& scene) {
  const bool falls = std::ranges::any_of(scene.bodies, [&](const Body& body) {
    return body.type == BodyType::dynamic && gravity_share(body) * scene.gravity.y < 0;
  });
  return falls ? deepest_landing : furthest_scenery;
}

Bounds intersection(const Bounds& a, const Bounds& b) {
  return {{std::max(a.lower.x, b.lower.x), std::max(a.lower.y, b.lower.y)},
          {std::min(a.upper.x, b.upper.x), std::min(a.upper.y, b.upper.y)}};
}

/// Where the origins of the moving entities start.
Bounds origins_of_movers(const Scene& scene) {
  Bounds movers;
  for (const Body& body : scene.bodies) {
    if (body.type != BodyType::fixed) movers.include(body.pose.position);
  }
  return movers;
}

/// Of all that collides or is drawn.
Bounds extent_of(const Scene& scene) {
  Bounds level = bounds_of(scene);
  for (const Body& body : scene.bodies) {
    for (const Visual& visual : body.visuals) level.include(bounds_of(visual.shape, body.pose));
  }
  return level;
}

/// For each entity, whether the level's floor and walls keep it in. What is jointed goes together.
std::vector<bool> enclosed_entities(const Scene& scene) {
  Bounds movers = origins_of_movers(scene);
  for (const Body& body : scene.bodies) {
    if (body.type == BodyType::dynamic)
      movers.include(Vec2{body.pose.position.x, flight_of(body, scene.gravity).upper.y});
  }
  DisjointSets groups(scene.bodies.size());
  for (const Joint& joint : scene.joints) {
    const bool both_move = scene.bodies[joint.body_a].type == BodyType::dynamic &&
                           scene.bodies[joint.body_b].type == BodyType::dynamic;
    if (both_move && holds(joint)) groups.join(joint.body_a, joint.body_b);
  }
  std::vector<bool> enclosed(scene.bodies.size());
  std::map<Filter, bool> held;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (scene.bodies[i].type != BodyType::dynamic || !is_solid(scene.bodies[i])) continue;
    const Filter& filter = scene.bodies[i].colliders[0].filter;
    const auto [entry, is_new] = held.try_emplace(filter);
    if (is_new) entry->second = Enclosure(scene, filter).holds(movers, scene.gravity);
    if (entry->second) enclosed[groups.leader(i)] = true;
  }
  for (int i = 0; i < std::ssize(scene.bodies); ++i) enclosed[i] = enclosed[groups.leader(i)];
  return enclosed;
}

/// With no floor and walls to stop it, a body may first roll to the lowest point or off either end.
Bounds open_flight(Bounds flight, const Bounds& level, bool falls) {
  flight.include(Vec2{level.lower.x, flight.lower.y});
  flight.include(Vec2{level.upper.x, flight.upper.y});
  flight = flight.grown(sideways_room);
  if (falls) flight.lower.y += sideways_room;
  return flight;
}

}  // namespace

Bounds room_for(const Scene& scene, const Context& context) {
  Bounds level = extent_of(scene);
  const Bounds movers = origins_of_movers(scene);
  if (level.empty()) return {{}, {sideways_room, sideways_room}};
  if (movers.empty()) return level.grown(margin);
  const Vec2 lowest = movers.lower - Vec2{furthest_scenery, landing_depth(scene)};
  level = intersection(level, {lowest, level.upper});
  level.include(driven_travel(scene));
  double lightest_inverse_mass = 0;
  for (const Whole& whole : context.wholes)
    lightest_inverse_mass = std::max(lightest_inverse_mass, whole.inverse_mass);

  const std::vector<bool> enclosed = enclosed_entities(scene);
  const std::vector<Bounds> reach = reach_of_entities(scene);
  Bounds room = level;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    if (body.type == BodyType::fixed) continue;
    const double knock =
        is_part(body) ? knock_of(context.wholes[body.lineage.source], lightest_inverse_mass) : 1;
    Bounds flight = flight_of(body, scene.gravity, knock);
    if (enclosed[i]) {
      flight = Bounds{level.lower, {level.upper.x, flight.upper.y + margin}};
    } else if (body.type == BodyType::dynamic) {
      flight = open_flight(flight, level, scene.gravity.y < 0 && gravity_share(body) > 0);
    }
    room.include(intersection(flight, reach[i]));
  }
  if (!context.travel.empty())
    room.include(intersection(context.travel, level.grown(furthest_scenery)));
  return room.grown(margin);
}

}  // namespace fx2dio::to_fx2d
