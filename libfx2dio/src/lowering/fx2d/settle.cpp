#include <algorithm>
#include <array>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"
#include "scene/solids.hpp"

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
constexpr double near = 0.04;            // m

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
  constexpr double centre_under = 0.98;  // share of its radius by which a circle has sunk in
  const Solids solids(scene, context.source_pairs);
  solids.for_each_near(near, [&](const Solid& first, const Solid& second) {
    const int a = first.ref.body;
    const int b = second.ref.body;
    if (first.moves && second.moves) survey.groups.join(a, b);
    const double radius_a = Core(solids.collider(first).shape).radius();
    const double radius_b = Core(solids.collider(second).shape).radius();
    const bool one_round = (radius_a > 0) != (radius_b > 0);
    if (!fragile[a] && !fragile[b] && !one_round) return;
    const double depth = -solids.gap_between(first, second);
    const int mover = first.moves && (radius_a > 0 || !second.moves) ? a : b;
    if (fragile[a] || fragile[b]) {
      if (depth > harmless_error) survey.troubled[mover] = true;
    } else if (depth > centre_under * (radius_a + radius_b)) {
      survey.sunk[mover] = true;
    }
  });
}

Survey survey_of(const Scene& scene, const Context& context) {
  Survey survey(scene.bodies.size());
  // Fx2D throws whatever has a joint, as a body of several pieces will.
  std::vector<bool> fragile;
  for (const Body& body : scene.bodies)
    fragile.push_back(yields(body) && body.colliders.size() > 1);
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
  return survey;
}

bool holds_a_place(const JointKind& kind) {
  return !std::holds_alternative<Friction>(kind) && !std::holds_alternative<MotorJoint>(kind) &&
         !std::holds_alternative<Pulley>(kind) && !std::holds_alternative<Gear>(kind) &&
         !std::holds_alternative<Mouse>(kind);
}

/// The scene without anything that would give a body speed, and with only `moving` free to move.
Scene easing_scene(Scene scene, const std::vector<bool>& moving,
                   const std::vector<Start>& choices) {
  scene.gravity = {};
  scene.rules.skin = clearance;
  scene.rules.allow_sleep = scene.rules.continuous = false;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    stop(body);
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
               !holds_a_place(joint.kind)) {
      joint.kind = Friction{};
    }
  }
  return scene;
}

/// Joints that contradict each other have no rest, and push their bodies ever further.
std::vector<bool> diverged_groups(const Scene& scene, const std::vector<Pose>& poses,
                                  DisjointSets& groups) {
  const double level_size = length(bounds_of(scene).size());
  std::vector<bool> diverged(scene.bodies.size());
  for (int i = 0; i < std::ssize(poses); ++i) {
    if (distance(poses[i].position, scene.bodies[i].pose.position) > level_size)
      diverged[groups.leader(i)] = true;
  }
  return diverged;
}

/// Fx2D does the rest once a circle's centre is out.
Pose barely_out(const Body& circle, Vec2 resting) {
  constexpr double left_under = 0.97;  // share of its radius
  const Vec2 move = resting - circle.pose.position;
  const double left = left_under * Core(circle.colliders[0].shape).radius();
  return {circle.pose.position + std::max(length(move) - left, 0.0) * normalized(move)};
}

void start_at(const Pose& pose, Scene& scene, int index, Context& context) {
  Body& body = scene.bodies[index];
  const Vec2 typed = body.pose.position;
  body.pose = pose;
  body.displacement = to_world(pose, Pose{-typed});
  context.wholes[index].center = pose.position;
  context.wholes[index].angle += pose.angle;
  context.reporter.report<codes::start_settled>(
      body, body_label(scene, index), distance(typed, pose.position), std::abs(pose.angle));
}

}  // namespace

void settle_start(Scene& scene, Context& context) {
  if (context.native() || context.resting_poses == nullptr) return;
  const std::size_t count = scene.bodies.size();
  Survey survey = survey_of(scene, context);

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

  const std::vector<Pose> poses = context.resting_poses(easing_scene(scene, moving, choices));
  const std::vector<bool> diverged = diverged_groups(scene, poses, survey.groups);
  for (int i = 0; i < std::ssize(poses); ++i) {
    const Body& body = scene.bodies[i];
    const double change =
        distance(body.pose.position, poses[i].position) + std::abs(poses[i].angle);
    if (!moving[i] || diverged[survey.groups.leader(i)]) continue;
    context.wholes[i].settled = choices[i] == Start::settled;
    if (change < harmless_error / 10) continue;
    start_at(survey.sunk[i] ? barely_out(body, poses[i].position) : poses[i], scene, i, context);
  }
  square_frames(scene, context);
}

}  // namespace fx2dio::to_fx2d
