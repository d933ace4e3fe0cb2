#include <map>
#include <utility>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/mass.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "scene/limits.hpp"

namespace fx2dio::box2d {
namespace {

/// m or rad. A lock that starts further than this from its goal moves its bodies first.
constexpr double at_rest = 1e-3;

/// Other bodies would gain or lose a way of moving.
bool move_alike(const Body& a, const Body& b) {
  if (inverse_mass(a) > 0 && inverse_mass(b) > 0) return true;
  return a.type == BodyType::fixed && b.type == BodyType::fixed;
}

bool is_locked_slider(const Scene& scene, const Joint& joint) {
  const auto* slider = std::get_if<Prismatic>(&joint.kind);
  if (slider == nullptr || !slider->limit.enabled) return false;
  const double twist = scene.bodies[joint.body_b].pose.angle -
                       scene.bodies[joint.body_a].pose.angle - slider->reference_angle;
  return std::abs(slider->limit.lower) <= at_rest && slider->limit.lower == slider->limit.upper &&
         std::abs(wrapped_angle(twist)) <= at_rest;
}

/// Of `most` bodies at most.
DisjointSets locked_groups(const Scene& scene, int most) {
  std::vector<int> sizes(scene.bodies.size(), 1);  // by leader
  DisjointSets groups(scene.bodies.size());
  std::map<std::pair<int, int>, Vec2> first_pins;
  for (const Joint& joint : scene.joints) {
    if (!move_alike(scene.bodies[joint.body_a], scene.bodies[joint.body_b])) continue;
    bool locks = is_locked_slider(scene, joint);
    if (std::holds_alternative<Revolute>(joint.kind)) {
      const Vec2 pin = to_world(scene.bodies[joint.body_a].pose, joint.anchor_a);
      const auto first = first_pins.try_emplace(std::minmax(joint.body_a, joint.body_b), pin).first;
      locks = distance(first->second, pin) > at_rest;
    }
    const int size = sizes[groups.leader(joint.body_a)] + sizes[groups.leader(joint.body_b)];
    if (locks && size <= most && groups.join(joint.body_a, joint.body_b)) {
      sizes[groups.leader(joint.body_a)] = size;
    }
  }
  return groups;
}

/// Both bodies are in one frame. Momentum is kept, as the lock would keep it.
void merge_motion(Body& whole, const Body& part) {
  const MassProperties total = combined(whole.mass, part.mass);
  const Vec2 center = to_world(whole.pose, total.center);
  Vec2 momentum;
  double angular_momentum = 0;
  for (const Body* body : {&std::as_const(whole), &part}) {
    const Vec2 own = body->mass.mass * velocity_at(*body, world_center(*body));
    momentum += own;
    angular_momentum +=
        body->mass.inertia * body->angular_velocity + cross(world_center(*body) - center, own);
  }
  for (const auto value : {&Body::gravity_scale, &Body::linear_damping, &Body::angular_damping}) {
    whole.*value = std::lerp(whole.*value, part.*value, part.mass.mass / total.mass);
  }

  const bool turns = inverse_inertia(whole) > 0 && inverse_inertia(part) > 0;
  if (turns) {
    whole.angular_velocity = angular_momentum / total.inertia;
  } else if (inverse_inertia(whole) > 0) {
    whole.angular_velocity = part.angular_velocity;
  }
  whole.velocity =
      momentum / total.mass + whole.angular_velocity * perpendicular(whole.pose.position - center);
  whole.mass = {total.mass, total.center, turns ? total.inertia : 0};
  whole.bullet = whole.bullet || part.bullet;
}

void merge(Body& whole, Body& part) {
  if (whole.type == BodyType::dynamic) merge_motion(whole, part);
  const int first = static_cast<int>(whole.colliders.size());
  for (Collider& collider : part.colliders) {
    for (int& covered : collider.covers) covered += first;
    if (collider.name.empty()) collider.name = part.name;
    whole.colliders.push_back(std::move(collider));
  }
  whole.fused.push_back(part.lineage.source);
}

/// Hands each part's joints and images to its whole, and removes the joints within a whole.
void reattach(Scene& scene, DisjointSets& groups) {
  std::vector<bool> inner;
  for (Joint& joint : scene.joints) {
    joint.body_a = groups.leader(joint.body_a);
    joint.body_b = groups.leader(joint.body_b);
    inner.push_back(joint.body_a == joint.body_b);
  }
  remove_joints(scene, std::move(inner));
  for (Image& image : scene.images) {
    if (image.body != no_index) image.body = groups.leader(image.body);
  }
}

}  // namespace

void fuse_locked_bodies(Scene& scene, Lowering& lowering) {
  // Elsewhere a designer who wanted one body could have made one.
  if (scene.rules.method != Method::xpbd) return;

  // DemiEngine splits a body again, into entities that each stand for all that were fused.
  constexpr int most_to_split = 32;
  const bool splits = lowering.options.to == Format::demi;
  DisjointSets groups = locked_groups(scene, splits ? most_to_split : limits::bodies);
  std::vector<Pose> frames;
  std::vector<bool> merged;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    frames.push_back(scene.bodies[groups.leader(i)].pose);
    merged.push_back(groups.leader(i) != i);
  }
  reframe_bodies(scene, frames);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (!merged[i]) continue;
    lowering.reporter.report<codes::bodies_fused>(scene.bodies[i], body_label(scene, i),
                                                  body_label(scene, groups.leader(i)));
    merge(scene.bodies[groups.leader(i)], scene.bodies[i]);
  }
  reattach(scene, groups);
  remove_bodies(scene, merged);
}

}  // namespace fx2dio::box2d
