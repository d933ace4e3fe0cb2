#include "formats/demi/links.hpp"

#include <utility>

#include "geometry/mass.hpp"
#include "lowering/box2d/joint_parts.hpp"

namespace fx2dio::demi {
namespace {

/// Of a body's mass and of its inertia, when a link takes some.
constexpr double least_share_kept = 0.25;

bool take_from(Body& holder, const MassProperties& part) {
  if (inverse_mass(holder) == 0) return false;
  MassProperties rest =
      combined(holder.mass, {-part.mass, to_local(holder.pose, part.center), -part.inertia});
  if (inverse_inertia(holder) == 0) {
    rest.inertia = holder.mass.inertia;
    if (holder.angular_velocity == 0) rest.center = holder.mass.center;
  }
  if (rest.mass < least_share_kept * holder.mass.mass ||
      rest.inertia < least_share_kept * holder.mass.inertia) {
    return false;
  }
  holder.mass = rest;
  return true;
}

}  // namespace

int add_link(Scene& scene, const Joint& joint, std::string_view purpose, int holder,
             const MassProperties& mass) {
  Body& body = scene.bodies[holder];
  const bool moves = body.type != BodyType::fixed;
  Body link{.type = BodyType::dynamic,
            .pose = {mass.center, body.pose.angle},
            .velocity = moves ? velocity_at(body, mass.center) : Vec2{},
            .angular_velocity = moves ? body.angular_velocity : 0,
            .mass = {mass.mass, {}, mass.inertia},
            .gravity_scale = take_from(body, mass) ? body.gravity_scale : 0,
            .linear_damping = body.linear_damping,
            .fixed_rotation = mass.inertia == 0,
            .awake = moves && body.awake,
            .active = body.active};
  link.name = (joint.name.empty() ? "joint" : joint.name) + '_' + std::string(purpose);
  link.lineage = {Role::link, joint.lineage.source};
  link.location = joint.location;
  scene.bodies.push_back(std::move(link));
  return static_cast<int>(scene.bodies.size()) - 1;
}

int add_firm_link(Scene& scene, const Joint& joint, std::string_view purpose, int holder,
                  Vec2 anchor) {
  const Body& body = scene.bodies[holder];
  const double arm = distance(anchor, body.mass.center);
  const double yield = inverse_mass(body) + inverse_inertia(body) * square(arm);
  // A body that forces cannot move bears any mass, and that of the other end is firmest.
  const double other = inverse_mass(scene.bodies[joint.body_a + joint.body_b - holder]);
  const double mass = yield > 0 ? 0.5 / yield : other > 0 ? 1 / other : 1;
  return add_link(scene, joint, purpose, holder, {mass, to_world(body.pose, anchor)});
}

void move_to_crank(Scene& scene, const Joint& joint, int& body, Vec2& anchor) {
  Joint hinge = box2d::link_for(joint, "crank", Revolute{});
  hinge.body_a = add_firm_link(scene, joint, "crank", body, anchor);
  hinge.anchor_a = {};
  hinge.body_b = std::exchange(body, hinge.body_a);
  hinge.anchor_b = std::exchange(anchor, {});
  scene.bodies[body].angular_velocity = 0;
  scene.joints.push_back(std::move(hinge));
}

}  // namespace fx2dio::demi
