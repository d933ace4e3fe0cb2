#pragma once

#include <vector>

#include "fx2dio/body.hpp"

namespace fx2dio::to_fx2d {

/// Where Fx2D puts the origin of an entity with this shape.
Vec2 origin_for(const Shape& shape);

/// Adds vertices to a polygon until its origin is near `goal`. Returns whether it changed.
bool move_origin_towards(Shape& shape, Vec2 goal, double tolerance);

/// How the mass of a body, whose centre of mass is at (0, 0), is dealt out among its shapes.
struct MassShares {
  std::vector<double> of_collider;  ///< with the ballast's, they add up to 1
  double of_ballast = 0;
  Vec2 ballast_at;
  double own_gyration = 0;  ///< m²; an entity's inertia is this times its mass
  Vec2 center;              ///< of all the shares
  bool rounded = false;     ///< the first collider got extra vertices
};

enum class Sharing {
  by_area,
  evened,     ///< since a light piece slips in Fx2D
  ballasted,  ///< evened, and an entity without a shape may put the centre right
  gathered,   ///< in the main piece, which then lands and bounces nearly as the whole did
};

struct SharingOptions {
  Sharing sharing = Sharing::evened;
  double gyration = 0;  ///< m²; the body's inertia over its mass
  bool turns = false;   ///< so that its centre shows; without inertia it may still keep a spin
  double size = 0;      ///< m
};

/// The first collider must be the largest solid one.
MassShares share_mass(std::vector<Collider>& colliders, const SharingOptions& options);

}  // namespace fx2dio::to_fx2d
