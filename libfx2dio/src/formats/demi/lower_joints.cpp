#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::demi {
namespace {

constexpr double angle_tolerance = 1e-3;  // rad

/// The engine's slider holds its bodies at one angle, so bodies that slide on each other at
/// different angles all get upright frames.
void align_sliders(Scene& scene, Reporter& reporter) {
  DisjointSets linked(scene.bodies.size());
  std::vector<int> crooked;
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const Joint& joint = scene.joints[i];
    const auto* slider = std::get_if<Prismatic>(&joint.kind);
    if (slider == nullptr) continue;
    linked.join(joint.body_a, joint.body_b);
    if (std::abs(slider->reference_angle) < angle_tolerance) continue;
    crooked.push_back(joint.body_a);
    reporter.report<codes::demi_joint_emulated>(
        joint, joint_label(scene, i),
        "needs its bodies at one angle, so their shapes turn instead");
  }
  if (crooked.empty()) return;

  std::vector<bool> turned(scene.bodies.size());
  for (const int body : crooked) turned[linked.leader(body)] = true;
  std::vector<Pose> frames;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    frames.push_back(scene.bodies[i].pose);
    if (turned[linked.leader(i)]) frames.back().angle = 0;
  }
  reframe_bodies(scene, frames);
}

/// Changes the joint to one that the engine has, and returns what that loses, if anything.
std::string_view simplify(Joint& joint, const Body& a, const Body& b) {
  constexpr std::string_view stiffened = "loses its spring, and is rigid";
  constexpr std::string_view held = "will hold the angle at which its bodies start, not its own";
  const Pose relative = to_local(a.pose, b.pose);
  std::string_view loss;
  const auto lose = [&](bool lost, std::string_view what) { loss = lost ? what : loss; };
  joint.kind = std::visit(
      Overloaded{[&](const Revolute& hinge) -> JointKind {
                   const double shift = hinge.reference_angle;
                   return Revolute{
                       0,
                       {hinge.limit.enabled, hinge.limit.lower + shift, hinge.limit.upper + shift},
                       hinge.motor};
                 },
                 [&](const Prismatic& slider) -> JointKind {
                   lose(std::abs(slider.reference_angle) > angle_tolerance, held);
                   return Prismatic{slider.axis, 0, slider.limit, slider.motor};
                 },
                 [&](const Weld& weld) -> JointKind {
                   lose(std::abs(weld.reference_angle - relative.angle) > angle_tolerance, held);
                   lose(weld.spring.frequency > 0, stiffened);
                   return Weld{relative.angle};
                 },
                 [&](const Distance& rod) -> JointKind {
                   lose(rod.spring.frequency > 0, stiffened);
                   return Distance{rod.length};
                 },
                 [&](const Wheel& wheel) -> JointKind {
                   loss = "loses its suspension, and is a revolute joint";
                   joint.anchor_a = to_world(relative, joint.anchor_b);
                   return Revolute{.motor = wheel.motor};
                 },
                 [&](const Friction& friction) -> JointKind {
                   lose(friction.max_force > 0 && joint.anchor_b != Vec2{},
                        "will act at its second body's origin");
                   return MotorJoint{relative.position, relative.angle, friction.max_force,
                                     friction.max_torque, 0};
                 },
                 [](const auto& kind) -> JointKind { return kind; }},
      JointKind(joint.kind));
  return loss;
}

}  // namespace

void replace_joints(Scene& scene, Lowering& lowering) {
  Reporter& reporter = lowering.reporter;
  align_sliders(scene, reporter);
  std::vector<bool> doomed(scene.joints.size());
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    Joint& joint = scene.joints[i];
    const std::string label = joint_label(scene, i);
    if (std::holds_alternative<Friction>(joint.kind)) {
      reporter.report<codes::demi_joint_emulated>(joint, label,
                                                  "becomes a motor joint that corrects nothing");
    }
    doomed[i] = std::holds_alternative<Pulley>(joint.kind) ||
                std::holds_alternative<Gear>(joint.kind) ||
                std::holds_alternative<Mouse>(joint.kind);
    const std::string_view loss =
        doomed[i] ? "is left out, since DemiEngine has no such joint"
                  : simplify(joint, scene.bodies[joint.body_a], scene.bodies[joint.body_b]);
    if (!loss.empty()) reporter.report<codes::demi_joint_changed>(joint, label, loss);
  }
  remove_joints(scene, std::move(doomed));
}

void reverse(Joint& joint) {
  std::swap(joint.body_a, joint.body_b);
  std::swap(joint.anchor_a, joint.anchor_b);
  std::visit(
      Overloaded{[](Revolute& hinge) {
                   hinge.limit = {hinge.limit.enabled, -hinge.limit.upper, -hinge.limit.lower};
                   hinge.motor.speed = -hinge.motor.speed;
                 },
                 [](Prismatic& slider) { slider.axis = -slider.axis; },
                 [](Weld& weld) { weld.reference_angle = -weld.reference_angle; },
                 [](MotorJoint& motor) {
                   const Pose back = to_local({motor.linear_offset, motor.angular_offset}, Pose{});
                   motor.linear_offset = back.position;
                   motor.angular_offset = back.angle;
                 },
                 [](auto&) {}},
      joint.kind);
}

}  // namespace fx2dio::demi
