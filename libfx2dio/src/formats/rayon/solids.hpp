#pragma once

#include <string>

#include "formats/rayon/vec3.hpp"
#include "fx2dio/body.hpp"

namespace fx2dio::rayon {

/// A circle drawn as a sphere, or a polygon drawn as a prism, about the plane z = 0.
struct Solid {
  Shape shape;  ///< in the world
  double half_depth = 0;
  int rgb = 0;
};

/// 0xRRGGBB of a visual that is filled with a colour.
int rgb_of(const Visual& visual);

/// A polygon that follows a round shape closely.
Polygon faceted(const Shape& shape);

/// `[x, y, z]`
void append_vec3(std::string& out, Vec3 point);
void append_rectangle(std::string& out, std::string_view material, Vec3 corner, Vec3 u, Vec3 v);

/// How many items of "geometry" `append_objects` writes.
std::size_t object_count(const Solid& solid);
void append_objects(std::string& out, const Solid& solid, std::string_view material);
/// As a prism in an OBJ file.
void append_mesh(std::string& out, const Solid& solid);

}  // namespace fx2dio::rayon
