#include "scene/edit.hpp"

#include "geometry/shapes.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio {
namespace {

/// Moves an image from the frame `change` into that frame's parent.
void move_image(Image& image, const Pose& change) {
  image.pose = to_world(change, image.pose);
  for (Vec2& corner : image.corners) corner = to_world(change, corner);
}

/// `change_a` and `change_b` are the bodies' old frames within their new ones.
void reframe_joint(Joint& joint, const Pose& change_a, const Pose& change_b) {
  joint.anchor_a = to_world(change_a, joint.anchor_a);
  joint.anchor_b = to_world(change_b, joint.anchor_b);
  const double turn = change_a.angle - change_b.angle;
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.axis; }) kind.axis = rotated(kind.axis, change_a.angle);
        if constexpr (requires { kind.reference_angle; }) kind.reference_angle += turn;
      },
      joint.kind);
  if (auto* motor = std::get_if<MotorJoint>(&joint.kind)) {
    const Pose old_goal = to_world(change_a, Pose{motor->linear_offset, motor->angular_offset});
    const Pose goal = to_world(old_goal, to_local(change_b, Pose{}));
    motor->linear_offset = goal.position;
    motor->angular_offset = goal.angle;
  }
}

/// Erases the doomed items and returns each item's new index.
template <class Item>
std::vector<int> erase_marked(std::vector<Item>& items, const std::vector<bool>& doomed) {
  std::vector<int> new_index(items.size(), no_index);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (doomed[i]) continue;
    if (kept != i) items[kept] = std::move(items[i]);
    new_index[i] = static_cast<int>(kept++);
  }
  items.resize(kept);
  return new_index;
}

}  // namespace

void shift_scene(Scene& scene, Vec2 offset) {
  for (Body& body : scene.bodies) body.pose.position += offset;
  for (Image& image : scene.images) {
    if (image.body == no_index) move_image(image, {offset});
  }
  for (Joint& joint : scene.joints) {
    std::visit(Overloaded{[&](Pulley& pulley) {
                            pulley.ground_a += offset;
                            pulley.ground_b += offset;
                          },
                          [&](Mouse& mouse) { mouse.target += offset; }, [](auto&) {}},
               joint.kind);
  }
}

void reframe_bodies(Scene& scene, const std::vector<Pose>& frames) {
  std::vector<Pose> changes(scene.bodies.size());
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    if (body.pose == frames[i]) continue;
    const Pose change = changes[i] = to_local(frames[i], body.pose);
    if (body.type != BodyType::fixed) body.velocity = velocity_at(body, frames[i].position);
    body.pose = frames[i];
    body.mass.center = to_world(change, body.mass.center);
    const auto move = [&](auto& part) {
      part.shape = transformed(std::move(part.shape), change);
      part.placement = {};
    };
    for (Collider& collider : body.colliders) move(collider);
    for (Visual& visual : body.visuals) move(visual);
  }
  for (Joint& joint : scene.joints) {
    reframe_joint(joint, changes[joint.body_a], changes[joint.body_b]);
  }
  for (Image& image : scene.images) {
    if (image.body != no_index) move_image(image, changes[image.body]);
  }
}

void remove_joints(Scene& scene, std::vector<bool> doomed) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    const auto* gear = std::get_if<Gear>(&scene.joints[i].kind);
    if (gear != nullptr && (doomed[gear->joint1] || doomed[gear->joint2])) doomed[i] = true;
  }
  const std::vector<int> new_index = erase_marked(scene.joints, doomed);
  for (Joint& joint : scene.joints) {
    if (auto* gear = std::get_if<Gear>(&joint.kind)) {
      gear->joint1 = new_index[gear->joint1];
      gear->joint2 = new_index[gear->joint2];
    }
  }
}

void remove_bodies(Scene& scene, const std::vector<bool>& doomed) {
  std::vector<bool> doomed_joints;
  doomed_joints.reserve(scene.joints.size());
  for (const Joint& joint : scene.joints) {
    doomed_joints.push_back(doomed[joint.body_a] || doomed[joint.body_b]);
  }
  remove_joints(scene, std::move(doomed_joints));
  std::erase_if(scene.images,
                [&](const Image& image) { return image.body != no_index && doomed[image.body]; });

  const std::vector<int> new_index = erase_marked(scene.bodies, doomed);
  for (Joint& joint : scene.joints) {
    joint.body_a = new_index[joint.body_a];
    joint.body_b = new_index[joint.body_b];
  }
  for (Image& image : scene.images) {
    if (image.body != no_index) image.body = new_index[image.body];
  }
}

}  // namespace fx2dio
