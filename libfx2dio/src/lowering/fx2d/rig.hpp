#pragma once

#include <optional>
#include <string>

#include "lowering/fx2d/passes.hpp"

namespace fx2dio::to_fx2d {

/// A motor that holds a speed as nearly as `gain` allows.
inline Servo speed_servo(double speed, double gain, double max_effort = unlimited) {
  return {.mode = ControlMode::velocity, .target = speed, .p = gain, .max_effort = max_effort};
}

/// The inverse of the mass that a push at a point of an entity meets, in the easiest direction.
inline double yield_at(const Body& entity, Vec2 at) {
  return inverse_mass(entity) +
         inverse_inertia(entity) * square(distance(at, entity.pose.position));
}

/// Adds the helper entities and the joints that stand in for one source object. Every angle is 0,
/// so points and axes are given in the world's frame, and a joint's coordinate starts at 0.
class Rig {
 public:
  /// What is added takes `lineage`, the name and place of `owner`, and a comment made of `purpose`.
  Rig(Scene& scene, const Object& owner, Lineage lineage, std::string purpose);

  Scene& scene() const { return scene_; }
  const Body& body(int index) const { return scene_.bodies[index]; }
  Vec2 origin(int index) const { return body(index).pose.position; }

  /// An entity without a shape that starts out moving with `carrier` and falls as it does.
  int add_link(std::string_view job, int carrier, Vec2 at, double mass, double inertia);
  /// A link whose mass and inertia are taken from its carrier, if that has any to give.
  int split_off_link(std::string_view job, int carrier, Vec2 at, double mass, double inertia);
  int add_anchor(Vec2 at);

  void pin(int parent, int child, Vec2 at, std::optional<Servo> servo = {});
  void slider(int parent, int child, Vec2 axis, Limit limit = {}, std::optional<Servo> servo = {});
  void weld(int parent, int child);
  /// Holds nothing. It stops the pair colliding, and a servo on it is a pure torque.
  void slack(int parent, int child, std::optional<Servo> servo = {});
  Joint& add_joint(JointKind kind, int parent, int child, Vec2 on_parent, Vec2 on_child);

  /// Lets `target` slide along `first_axis` and across it, over `base`, on two links that meet it
  /// at `at`. Each axis has one slider for each of its servos.
  struct Gantry {
    Vec2 first_axis;
    std::vector<Servo> along;
    std::vector<Servo> across;
    bool firm = true;  ///< for gains near the most that the target can bear
  };
  void gantry(int base, int target, Vec2 at, const Gantry& gantry);

 private:
  void label(Object& object, std::string_view job) const;

  Scene& scene_;
  std::string name_;
  Location location_;
  Lineage lineage_;
  std::string purpose_;
};

}  // namespace fx2dio::to_fx2d
