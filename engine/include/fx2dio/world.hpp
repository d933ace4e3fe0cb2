#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Of a body's origin, in the scene's own coordinates.
struct BodyState {
  Pose pose;  ///< the angle counts whole turns
  Vec2 velocity;
  double angular_velocity = 0;
  bool awake = true;  ///< never a fixed body
};

struct ColliderId {
  int body = no_index;
  int collider = no_index;  ///< within the body

  auto operator<=>(const ColliderId&) const = default;
};

struct Touch {
  ColliderId a;
  ColliderId b;
  bool sensor = false;
};

struct Ray {
  Vec2 from;
  Vec2 to;
};

/// The nearest solid collider along a ray.
struct RayHit {
  ColliderId collider;
  Vec2 point;
  Vec2 normal;
  double fraction = 1;  ///< of the way from `from` to `to`
};

/// The first body whose state stopped being a number, or that passed 10 km/s or 1,500 rad/s.
struct BlowUp {
  int body = no_index;
  int step = 0;
  /// Instead, the body is in a heap whose pairs of shapes would not fit in memory.
  bool heaped = false;
};

/// A running scene, stepped as `Scene::rules` say. Bodies and joints keep the scene's indexes.
/// Equal scenes and inputs give equal bits on any machine.
class World {
 public:
  explicit World(const Scene& scene);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Advances by 1 / `Rules::steps_per_second`. Does nothing once the run has blown up.
  void step();
  int steps_taken() const;
  std::optional<BlowUp> blow_up() const;
  /// A count that grows in step with the processor time spent, and is the same on any machine.
  std::uint64_t work() const;

  BodyState state(int body) const;

  /// These act at the centre of mass, during the next step only, and wake the body.
  void apply_force(int body, Vec2 force);
  void apply_torque(int body, double torque);
  void apply_impulse(int body, Vec2 impulse, double angular_impulse = 0);
  /// Sets the target of the joint's servo, or else the speed of its motor.
  void set_motor_target(int joint, double target);

  /// The pairs that began and ceased to touch in the last step, in a fixed order.
  std::span<const Touch> began_touching() const;
  std::span<const Touch> ceased_touching() const;

  /// One result for each ray. Rays see shapes without the skin, and pass through sensors, the back
  /// of a one-sided chain, and any shape that they start in.
  std::vector<std::optional<RayHit>> cast_rays(std::span<const Ray> rays) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fx2dio
