#include <algorithm>
#include <map>

#include "diagnostics/codes/to_box2d.hpp"
#include "lowering/box2d/joint_parts.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

using Ends = std::pair<int, int>;

/// Null for all but hinges and sliders.
Limit* limit_of(Joint& joint) {
  if (auto* hinge = std::get_if<Revolute>(&joint.kind)) return &hinge->limit;
  auto* slider = std::get_if<Prismatic>(&joint.kind);
  return slider != nullptr ? &slider->limit : nullptr;
}

bool holds_position(const Joint& joint) {
  return joint.servo && joint.servo->mode == ControlMode::position && joint.servo->p > 0;
}

/// Two equal motors that are both at their most effort cancel. They leave a joint free between
/// their targets, and stop it where one eases off.
std::optional<Limit> limit_between(const Joint& first, const Joint& second) {
  Servo other = *second.servo;
  other.target = first.servo->target;
  if (other != *first.servo || first.anchor_a != second.anchor_a || first.kind != second.kind)
    return {};
  const double easing = other.max_effort / other.p;
  const auto [low, high] = std::minmax(first.servo->target, second.servo->target);
  if (low + easing > high - easing) return {};
  return Limit{true, low + easing, high - easing};
}

void recognise_limits(Scene& scene, Reporter& reporter) {
  std::map<Ends, int> unpaired;
  std::vector<bool> merged(scene.joints.size());
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    Joint& joint = scene.joints[i];
    if (!holds_position(joint) || limit_of(joint) == nullptr) continue;
    int& earlier = unpaired.try_emplace({joint.body_a, joint.body_b}, i).first->second;
    Joint& first = scene.joints[earlier];
    const auto limit = earlier != i && first.servo ? limit_between(first, joint) : std::nullopt;
    if (limit) {
      reporter.report<codes::limit_recognised>(first, joint_label(scene, earlier),
                                               joint_label(scene, i));
      Limit& own = *limit_of(first);
      own = own.enabled
                ? Limit{true, std::max(own.lower, limit->lower), std::min(own.upper, limit->upper)}
                : *limit;
      first.servo.reset();
      merged[i] = true;
    } else {
      earlier = i;
    }
  }
  remove_joints(scene, std::move(merged));
}

void pin_like(Joint& joint, const Joint& hinge) {
  joint.kind = Revolute{};
  joint.body_a = hinge.body_a;
  joint.body_b = hinge.body_b;
  joint.anchor_a = hinge.anchor_a;
  joint.anchor_b = hinge.anchor_b;
}

/// A motor on a joint that holds nothing does the same on a hinge between the same bodies.
void move_motors_to_hinges(Scene& scene) {
  std::map<Ends, int> hinges;
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    const Joint& joint = scene.joints[i];
    if (std::holds_alternative<Revolute>(joint.kind)) hinges[{joint.body_a, joint.body_b}] = i;
  }
  for (Joint& joint : scene.joints) {
    if (!joint.servo || !std::holds_alternative<Friction>(joint.kind)) continue;
    const auto hinge = hinges.find({joint.body_a, joint.body_b});
    if (hinge != hinges.end()) pin_like(joint, scene.joints[hinge->second]);
  }
}

/// Bodies that sliders keep from turning against each other, or that are all fixed.
DisjointSets turning_together(const Scene& scene) {
  const int ground = static_cast<int>(scene.bodies.size());
  DisjointSets sets(scene.bodies.size() + 1);
  for (int i = 0; i < ground; ++i) {
    if (scene.bodies[i].type == BodyType::fixed) sets.join(ground, i);
  }
  for (const Joint& joint : scene.joints) {
    if (std::holds_alternative<Prismatic>(joint.kind)) sets.join(joint.body_a, joint.body_b);
  }
  return sets;
}

/// One that drives a wheel past its suspension does the same on the wheel's own hinge, since the
/// slider passes the torque on.
void move_drives_past_sliders(Scene& scene) {
  DisjointSets sets = turning_together(scene);
  const auto ends_of = [&](const Joint& joint) {
    return Ends{sets.leader(joint.body_a), sets.leader(joint.body_b)};
  };
  std::map<Ends, int> hinges;
  const int count = static_cast<int>(scene.joints.size());
  for (int i = 0; i < count; ++i) {
    if (std::holds_alternative<Revolute>(scene.joints[i].kind))
      hinges[ends_of(scene.joints[i])] = i;
  }
  for (int i = 0; i < count; ++i) {
    Joint& joint = scene.joints[i];
    const bool drives =
        joint.servo && joint.servo->mode != ControlMode::position && joint.servo->target != 0;
    if (!drives || !std::holds_alternative<Friction>(joint.kind)) continue;
    const auto hinge = hinges.find(ends_of(joint));
    if (hinge == hinges.end()) continue;
    Joint filter = link_for(joint, "filter", joint.kind);
    pin_like(joint, scene.joints[hinge->second]);
    scene.joints.push_back(std::move(filter));
  }
}

}  // namespace

void simplify_pins(Scene& scene, Lowering& lowering) {
  move_motors_to_hinges(scene);
  move_drives_past_sliders(scene);
  recognise_limits(scene, lowering.reporter);
}

}  // namespace fx2dio::box2d
