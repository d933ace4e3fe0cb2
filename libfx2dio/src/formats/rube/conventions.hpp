#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "fx2dio/body.hpp"
#include "text/number.hpp"

// What the R.U.B.E reader and writer agree on.
namespace fx2dio::rube {

/// The name of the string custom property that holds an object's annotation.
inline constexpr std::string_view annotation_property = "fx2dio";

/// By the number that stands for each.
inline constexpr std::array body_types{BodyType::fixed, BodyType::kinematic, BodyType::dynamic};

inline constexpr std::size_t max_polygon_vertices = 8;

/// What the offset of the centre of mass adds to the inertia, which files give about the origin.
/// It is rounded at each step as Box2D rounds it.
inline double offset_inertia(const MassProperties& mass) {
  const Vec2 center = as_float32(mass.center);
  const double arm_squared = as_float32(square(center.x)) + as_float32(square(center.y));
  return as_float32(as_float32(mass.mass) * as_float32(arm_squared));
}

struct MeshArray {
  std::string_view key;
  std::vector<double> values;
};

/// The arrays for OpenGL that the editor derives from an image's corners.
inline std::array<MeshArray, 3> plain_mesh(const std::vector<Vec2>& corners) {
  std::vector<double> coordinates;
  coordinates.reserve(2 * corners.size());
  for (const Vec2 corner : corners) coordinates.insert(coordinates.end(), {corner.x, corner.y});
  return {{{"glDrawElements", {0, 1, 2, 2, 3, 0}},
           {"glTexCoordPointer", {0, 0, 1, 0, 1, 1, 0, 1}},
           {"glVertexPointer", std::move(coordinates)}}};
}

}  // namespace fx2dio::rube
