#pragma once

#include <functional>
#include <vector>

#include "geometry/bounds.hpp"
#include "scene/contact_rules.hpp"

namespace fx2dio {

struct ColliderRef {
  int body = no_index;
  int collider = no_index;
};

inline const Collider& collider_at(const Scene& scene, ColliderRef ref) {
  return scene.bodies[ref.body].colliders[ref.collider];
}

/// Of the box round the body's colliders that push, when it is turned by `angle`.
Vec2 solid_size(const Body& body, double angle = 0);
/// The shorter side of that box; unlimited if it has no such collider.
double solid_width(const Body& body);
/// The greatest restitution among its colliders that push.
double restitution_of(const Body& body);
/// The greatest among the bodies that are not dynamic.
double bounciest_terrain(const Scene& scene);

/// A collider that pushes: no sensor, and on an active body.
struct Solid {
  ColliderRef ref;
  bool moves;     ///< its body is dynamic
  Bounds bounds;  ///< in the world
};

/// Finds which of a scene's solids lie near each other at the start.
class Solids {
 public:
  using Visit = std::function<void(const Solid&, const Solid&)>;

  /// Both must outlive it.
  Solids(const Scene& scene, const JointedPairs& jointed);

  const std::vector<Solid>& all() const { return solids_; }
  const Collider& collider(const Solid& solid) const { return collider_at(scene_, solid.ref); }

  /// One of them moves, and neither filters nor joints keep them apart.
  bool can_collide(const Solid& a, const Solid& b) const;
  /// Between their shapes, or minus the depth to which they overlap.
  double gap_between(const Solid& a, const Solid& b) const;

  /// Visits each two that can collide and whose reaches overlap, the earlier in the file first. The
  /// work grows no faster than the scene, so a heap at one spot is visited only in part.
  void for_each_near(const std::function<Bounds(const Solid&)>& reach_of, const Visit& visit) const;
  /// The same, for those whose boxes are within `gap` of each other.
  void for_each_near(double gap, const Visit& visit) const;

 private:
  const Scene& scene_;
  const JointedPairs& jointed_;
  std::vector<Solid> solids_;
};

}  // namespace fx2dio
