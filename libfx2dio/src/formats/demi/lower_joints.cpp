#include <map>
#include <utility>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/passes.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::demi {
namespace {

/// rad. An editor leaves errors like this between angles that are meant to be equal.
constexpr double angle_tolerance = 1e-3;

double twist_of(const Scene& scene, const Joint& joint, double reference_angle) {
  return scene.bodies[joint.body_b].pose.angle - scene.bodies[joint.body_a].pose.angle -
         reference_angle;
}

/// The engine's weld keeps whatever angle it finds, whereas a slider without travel pulls to one.
void slide_twisted_welds(Scene& scene, Reporter& reporter) {
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    Joint& joint = scene.joints[i];
    const auto* weld = std::get_if<Weld>(&joint.kind);
    if (weld == nullptr ||
        std::abs(twist_of(scene, joint, weld->reference_angle)) < angle_tolerance)
      continue;
    reporter.report<codes::demi_joint_emulated>(
        joint, joint_label(scene, i), "starts twisted, and becomes a slider without travel");
    joint.kind = Prismatic{.reference_angle = weld->reference_angle, .limit = {true, 0, 0}};
  }
}

/// The engine's slider holds its bodies at one angle, so their frames turn and their shapes stay.
void align_sliders(Scene& scene, Reporter& reporter) {
  std::multimap<int, std::pair<int, double>>
      partners;  // each with the turn from this body's to its
  bool any_crooked = false;
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    const Joint& joint = scene.joints[i];
    const auto* slider = std::get_if<Prismatic>(&joint.kind);
    if (slider == nullptr) continue;
    partners.emplace(joint.body_a, std::pair(joint.body_b, -slider->reference_angle));
    partners.emplace(joint.body_b, std::pair(joint.body_a, slider->reference_angle));
    if (std::abs(slider->reference_angle) < angle_tolerance) continue;
    any_crooked = true;
    reporter.report<codes::demi_joint_emulated>(
        joint, joint_label(scene, i),
        "needs its bodies at one angle, so their shapes turn instead");
  }
  if (!any_crooked) return;

  std::vector<Pose> frames;
  frames.reserve(scene.bodies.size());
  for (const Body& body : scene.bodies) frames.push_back(body.pose);
  std::vector<bool> reached(frames.size());
  for (int first = 0; first < std::ssize(frames); ++first) {
    for (std::vector<std::pair<int, double>> pending{{first, 0}}; !pending.empty();) {
      const auto [body, turn] = pending.back();
      pending.pop_back();
      if (reached[body]) continue;
      reached[body] = true;
      frames[body].angle += turn;
      for (auto [each, end] = partners.equal_range(body); each != end; ++each) {
        pending.emplace_back(each->second.first, turn + each->second.second);
      }
    }
  }
  reframe_bodies(scene, frames);
}

/// Changes the joint to one that the engine has. False when there is none.
bool simplify(Scene& scene, int index, Reporter& reporter) {
  Joint& joint = scene.joints[index];
  const auto report_loss = [&](std::string_view loss) {
    reporter.report<codes::demi_joint_changed>(joint, joint_label(scene, index), loss);
  };
  if (auto* hinge = std::get_if<Revolute>(&joint.kind)) {
    hinge->limit.lower += hinge->reference_angle;
    hinge->limit.upper += std::exchange(hinge->reference_angle, 0);
  } else if (auto* slider = std::get_if<Prismatic>(&joint.kind)) {
    if (std::abs(std::exchange(slider->reference_angle, 0)) > angle_tolerance) {
      report_loss("closes a loop of sliders, and will hold its bodies at another angle");
    }
  } else if (const auto* brake = std::get_if<Friction>(&joint.kind)) {
    reporter.report<codes::demi_joint_emulated>(joint, joint_label(scene, index),
                                                "becomes a motor joint that corrects nothing");
    if (brake->max_force > 0 && joint.anchor_b != Vec2{}) {
      report_loss("will act at its second body's origin");
    }
    const Pose now = to_local(scene.bodies[joint.body_a].pose, scene.bodies[joint.body_b].pose);
    joint.kind = MotorJoint{now.position, now.angle, brake->max_force, brake->max_torque, 0};
  } else if (std::holds_alternative<Pulley>(joint.kind) ||
             std::holds_alternative<Gear>(joint.kind) ||
             std::holds_alternative<Mouse>(joint.kind)) {
    report_loss("is left out, since DemiEngine has no such joint");
    return false;
  }
  return true;
}

}  // namespace

void replace_joints(Scene& scene, Lowering& lowering) {
  slide_twisted_welds(scene, lowering.reporter);
  align_sliders(scene, lowering.reporter);
  std::vector<bool> doomed(scene.joints.size());
  for (int i = 0; i < std::ssize(scene.joints); ++i) {
    doomed[i] = !simplify(scene, i, lowering.reporter);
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
