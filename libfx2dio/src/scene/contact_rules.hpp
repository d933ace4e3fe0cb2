#pragma once

#include <utility>
#include <vector>

#include "fx2dio/scene.hpp"

// Who collides with whom, and with what surface.
namespace fx2dio {

constexpr bool filters_collide(const Filter& a, const Filter& b) {
  if (a.group == b.group && a.group != 0) return a.group > 0;
  return (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
}

/// Whether the joint stops its two bodies from colliding.
inline bool keeps_apart(const Rules& rules, const Joint& joint) {
  return !joint.collide_connected || rules.quirks.jointed_pairs_never_collide;
}

/// Box2D lets two skins overlap by a quarter of their sum before it pushes them apart.
inline constexpr double share_of_skin_kept = 0.75;

/// The surface of a contact between two surfaces.
Surface mixed_surface(const Rules& rules, const Surface& a, const Surface& b);

/// The pairs of bodies that joints keep from colliding.
class JointedPairs {
 public:
  explicit JointedPairs(const Scene& scene);

  bool contains(int body_a, int body_b) const;
  const std::vector<std::pair<int, int>>& all() const { return pairs_; }

 private:
  std::vector<std::pair<int, int>> pairs_;  // sorted, the lower index first
};

}  // namespace fx2dio
