#include "lowering/fx2d/rig.hpp"

#include <algorithm>
#include "scene/motion.hpp"

namespace fx2dio::to_fx2d {

Rig::Rig(Scene& scene, const Object& owner, Lineage lineage, std::string purpose)
    : scene_(scene),
      name_(owner.name),
      location_(owner.location),
      lineage_(lineage),
      purpose_(std::move(purpose)) {}

// `name_objects` turns the owner's name and the job, kept in `path`, into the final name.
void Rig::label(Object& object, std::string_view job) const {
  object.name = name_;
  object.path = job;
  object.location = location_;
  object.lineage = lineage_;
  object.comment = purpose_;
}

int Rig::add_anchor(Vec2 at) {
  Body& anchor = scene_.bodies.emplace_back();
  label(anchor, "anchor");
  anchor.pose.position = at;
  return static_cast<int>(scene_.bodies.size()) - 1;
}

int Rig::add_link(std::string_view job, int carrier, Vec2 at, double mass, double inertia) {
  const int index = add_anchor(at);
  Body& link = scene_.bodies[index];
  link.path = job;
  link.type = BodyType::dynamic;
  link.mass = {mass, {}, inertia};
  link.velocity = velocity_at(body(carrier), at);
  link.angular_velocity = body(carrier).angular_velocity;
  link.gravity_scale = gravity_share(body(carrier));
  return index;
}

int Rig::split_off_link(std::string_view job, int carrier, Vec2 at, double mass, double inertia) {
  if (inverse_mass(body(carrier)) > 0) {
    constexpr double most_given = 0.5;
    MassProperties& own = scene_.bodies[carrier].mass;
    own.mass -= std::min(mass, most_given * own.mass);
    own.inertia -=
        std::min(inertia + mass * square(distance(at, origin(carrier))), most_given * own.inertia);
  }
  return add_link(job, carrier, at, mass, inertia);
}

Joint& Rig::add_joint(JointKind kind, int parent, int child, Vec2 on_parent, Vec2 on_child) {
  Joint& joint = scene_.joints.emplace_back();
  label(joint, "");
  joint.kind = kind;
  joint.body_a = parent;
  joint.body_b = child;
  joint.anchor_a = on_parent - origin(parent);
  joint.anchor_b = on_child - origin(child);
  return joint;
}

void Rig::pin(int parent, int child, Vec2 at, std::optional<Servo> servo) {
  add_joint(Revolute{}, parent, child, at, at).servo = servo;
}

void Rig::slider(int parent, int child, Vec2 axis, Limit limit, std::optional<Servo> servo) {
  add_joint(Prismatic{.axis = axis, .limit = limit}, parent, child, origin(child), origin(child))
      .servo = servo;
}

// The axis joins the origins because Fx2D's slider limit twists the parent on any other.
void Rig::weld(int parent, int child) {
  const Vec2 apart = origin(child) - origin(parent);
  slider(parent, child, length(apart) > 1e-5 ? normalized(apart) : Vec2{1, 0}, {.enabled = true});
}

void Rig::slack(int parent, int child, std::optional<Servo> servo) {
  add_joint(Friction{}, parent, child, origin(parent), origin(child)).servo = servo;
}

void Rig::gantry(int base, int target, Vec2 at, const Gantry& gantry) {
  const double link_share = gantry.firm ? 0.12 : 0.02;
  const int donor = inverse_mass(body(target)) > 0 ? target : base;
  const double mass = link_share * body(donor).mass.mass;
  // Links that are locked to an immovable base need no inertia, and are then exact.
  const double inertia =
      can_turn(body(base)) ? mass * (square(distance(at, origin(base))) + 0.1) : 0;
  const int beam = add_link("beam", target, at, mass / 8, inertia);
  const int trolley = split_off_link("trolley", donor, at, mass, 0);
  scene_.bodies[beam].gravity_scale = 0;
  scene_.bodies[trolley].mass.inertia = inertia;
  for (const int link : {beam, trolley}) {
    scene_.bodies[link].angular_velocity = body(base).angular_velocity;
  }
  for (const Servo& servo : gantry.along) slider(base, beam, gantry.first_axis, {}, servo);
  for (const Servo& servo : gantry.across) {
    slider(beam, trolley, perpendicular(gantry.first_axis), {}, servo);
  }
  pin(trolley, target, at);
  // Joints are solved once, in order: this passes the target's mass on to the beam's motor.
  if (gantry.firm) slider(beam, trolley, perpendicular(gantry.first_axis));
}

}  // namespace fx2dio::to_fx2d
