#include <algorithm>
#include <array>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

// Box2D eases overlaps and open joints shut over its first steps, and adds no speed. Fx2D does the
// same for a lone shape, but a joint turns the correction into speed and throws the body. So such
// bodies start where Box2D would have eased them to.
namespace fx2dio::to_fx2d {
namespace {

enum class Start { settled, joints_as_typed, as_typed };
constexpr std::array<std::string_view, 3> starts{"settled", "joints as typed", "as typed"};
constexpr Topic start_topic{"start", Topic::About::body, starts};

/// Added round every shape, to make up for the overlap that the impulse method leaves alone.
constexpr double clearance = 0.0025;     // m
constexpr double harmless_error = 5e-4;  // m or rad
constexpr double near = 0.02;            // m

/// What is wrong at the start, and which bodies must move together to mend it.
struct Survey {
  explicit Survey(std::size_t bodies) : groups(bodies), troubled(bodies), sunk(bodies) {}

  DisjointSets groups;
  std::vector<bool> troubled;
  std::vector<bool> sunk;  ///< a lone circle whose centre is in a polygon, where Fx2D loses it
};

bool yields(const Body& body) { return body.type == BodyType::dynamic; }

double outside(const Limit& limit, double value) {
  return limit.enabled ? std::max({limit.lower - value, value - limit.upper, 0.0}) : 0;
}

/// How far a joint is from what it demands, in m or rad. Every angle is 0.
double error_of(const Scene& scene, const Joint& joint) {
  const Vec2 gap = scene.bodies[joint.body_b].pose.position + joint.anchor_b -
                   scene.bodies[joint.body_a].pose.position - joint.anchor_a;
  if (const auto* hinge = std::get_if<Revolute>(&joint.kind)) {
    return length(gap) + outside(hinge->limit, -hinge->reference_angle);
  }
  if (const auto* slider = std::get_if<Prismatic>(&joint.kind)) {
    const Vec2 axis = normalized(slider->axis);
    return std::abs(cross(axis, gap)) + std::abs(slider->reference_angle) +
           outside(slider->limit, dot(axis, gap));
  }
  if (const auto* weld = std::get_if<Weld>(&joint.kind)) {
    return length(gap) + (weld->spring.frequency > 0 ? 0 : std::abs(weld->reference_angle));
  }
  if (const auto* rod = std::get_if<Distance>(&joint.kind)) {
    return rod->spring.frequency > 0 ? 0 : std::abs(length(gap) - rod->length);
  }
  if (const auto* wheel = std::get_if<Wheel>(&joint.kind)) {
    return std::abs(cross(normalized(wheel->axis), gap));
  }
  const auto* rope = std::get_if<Rope>(&joint.kind);
  return rope != nullptr ? std::max(length(gap) - rope->max_length, 0.0) : 0;
}

void survey_contacts(const Scene& scene, const Context& context, const std::vector<bool>& fragile,
                     Survey& survey) {
  std::vector<Bounds> boxes;
  std::vector<std::pair<int, const Collider*>> solids;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (const Collider& collider : scene.bodies[i].colliders) {
      if (collider.surface.sensor) continue;
      boxes.push_back(bounds_of(collider.shape, scene.bodies[i].pose).grown(near));
      solids.emplace_back(i, &collider);
    }
  }
  std::size_t budget = 64 * boxes.size();
  for_each_overlap(boxes, [&](int first, int second) {
    const auto [a, of_a] = solids[first];
    const auto [b, of_b] = solids[second];
    const Body& body_a = scene.bodies[a];
    const Body& body_b = scene.bodies[b];
    if (a == b || !(yields(body_a) || yields(body_b))) return true;
    if (!filters_collide(of_a->filter, of_b->filter) || context.source_pairs.contains(a, b))
      return true;
    if (yields(body_a) && yields(body_b)) survey.groups.join(a, b);
    const double radius_a = Core(of_a->shape).radius();
    const double radius_b = Core(of_b->shape).radius();
    const bool one_round = (radius_a > 0) != (radius_b > 0);
    if (!fragile[a] && !fragile[b] && !one_round) return --budget > 0;

    const double depth = -separation(
        of_a->shape, transformed(of_b->shape, {body_b.pose.position - body_a.pose.position}));
    const int mover = yields(body_a) && (radius_a > 0 || !yields(body_b)) ? a : b;
    if (fragile[a] || fragile[b]) {
      if (depth > harmless_error) survey.troubled[mover] = true;
    } else if (depth > 0.98 * (radius_a + radius_b)) {
      survey.sunk[mover] = true;
    }
    return --budget > 0;
  });
}

/// The scene without anything that would give a body speed, and with only `moving` free to move.
Scene becalmed(Scene scene, const std::vector<bool>& moving, const std::vector<Start>& choices) {
  scene.gravity = {};
  scene.rules.skin = clearance;
  scene.rules.allow_sleep = scene.rules.continuous = false;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    body.velocity = {};
    body.angular_velocity = 0;
    body.awake = true;
    body.active = moving[i] || !yields(body);
    for (Collider& collider : body.colliders) {
      if (auto* circle = std::get_if<Circle>(&collider.shape)) circle->radius += clearance;
    }
  }
  for (Joint& joint : scene.joints) {
    const bool gap_stays = std::max(choices[joint.body_a], choices[joint.body_b]) != Start::settled;
    std::visit(
        [&](auto& kind) {
          if constexpr (requires { kind.motor; }) kind.motor = {};
        },
        joint.kind);
    auto* weld = std::get_if<Weld>(&joint.kind);
    const auto* rod = std::get_if<Distance>(&joint.kind);
    if (gap_stays && (weld != nullptr || std::holds_alternative<Revolute>(joint.kind))) {
      joint.anchor_a = scene.bodies[joint.body_b].pose.position + joint.anchor_b -
                       scene.bodies[joint.body_a].pose.position;
      if (weld != nullptr) weld->reference_angle = 0;
    }
    if (auto* wheel = std::get_if<Wheel>(&joint.kind)) {
      wheel->spring = {};
    } else if (weld != nullptr && weld->spring.frequency > 0) {
      joint.kind = Revolute{};
    } else if ((rod != nullptr && (rod->spring.frequency > 0 || gap_stays)) ||
               joint.kind.index() >= JointKind(Friction{}).index()) {
      joint.kind = Friction{};
    }
  }
  return scene;
}

}  // namespace

void settle_start(Scene& scene, Context& context) {
  if (context.native() || context.resting_poses == nullptr) return;
  const std::size_t count = scene.bodies.size();
  Survey survey(count);
  std::vector<bool> fragile(count);
  for (std::size_t i = 0; i < count; ++i) {
    fragile[i] = yields(scene.bodies[i]) && scene.bodies[i].colliders.size() > 1;
  }
  for (const Joint& joint : scene.joints) {
    const bool open = error_of(scene, joint) > 10 * harmless_error;
    for (const int body : {joint.body_a, joint.body_b}) {
      if (!yields(scene.bodies[body])) continue;
      fragile[body] = true;
      if (open) survey.troubled[body] = true;
    }
    if (fragile[joint.body_a] && fragile[joint.body_b])
      survey.groups.join(joint.body_a, joint.body_b);
  }
  survey_contacts(scene, context, fragile, survey);

  // A group is asked about once, by its first body.
  std::vector<bool> troubled_group(count);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (survey.troubled[i]) troubled_group[survey.groups.leader(i)] = true;
  }
  std::vector<Start> choices(count, Start::settled);
  std::vector<bool> moving(count);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    const int leader = survey.groups.leader(i);
    if (troubled_group[leader]) {
      choices[i] = leader == i ? context.choose(start_topic, i, Start::settled) : choices[leader];
      survey.sunk[i] = false;
    }
    moving[i] = survey.sunk[i] || (troubled_group[leader] && choices[i] != Start::as_typed);
  }
  if (std::ranges::find(moving, true) == moving.end()) return;

  const std::vector<Pose> poses = context.resting_poses(becalmed(scene, moving, choices));
  // Joints that contradict each other have no rest, and push their bodies ever further.
  const double level_size = length(bounds_of(scene).size());
  std::vector<bool> diverged(count);
  for (int i = 0; i < std::ssize(poses); ++i) {
    if (distance(poses[i].position, scene.bodies[i].pose.position) > level_size)
      diverged[survey.groups.leader(i)] = true;
  }
  for (int i = 0; i < std::ssize(poses); ++i) {
    if (diverged[survey.groups.leader(i)]) continue;
    Body& body = scene.bodies[i];
    Vec2 move = poses[i].position - body.pose.position;
    if (!moving[i] || length(move) + std::abs(poses[i].angle) < harmless_error / 10) continue;
    if (survey.sunk[i]) {
      // Fx2D does the rest once the centre is out.
      const double left = 0.97 * Core(body.colliders[0].shape).radius();
      move = std::max(length(move) - left, 0.0) * normalized(move);
    }
    const Vec2 start = body.pose.position;
    body.pose = {start + move, survey.sunk[i] ? 0 : poses[i].angle};
    body.displacement = to_world(body.pose, Pose{-start});
    context.wholes[i].center = body.pose.position;
    context.wholes[i].angle += body.pose.angle;
    context.reporter.report<codes::start_settled>(body, body_label(scene, i), length(move),
                                                  std::abs(body.pose.angle));
  }
  square_frames(scene, context);
}

}  // namespace fx2dio::to_fx2d
