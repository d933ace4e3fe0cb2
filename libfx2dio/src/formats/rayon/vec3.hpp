#pragma once

#include "fx2dio/math.hpp"

namespace fx2dio::rayon {

/// The level lies in the plane z = 0, and z points at the viewer.
struct Vec3 {
  Vec2 flat;
  double z = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.flat + b.flat, a.z + b.z}; }
constexpr double dot(Vec3 a, Vec3 b) { return dot(a.flat, b.flat) + a.z * b.z; }

}  // namespace fx2dio::rayon
