#pragma once

#include <span>

#include "formats/rayon/mesh.hpp"
#include "fx2dio/shape.hpp"

// Where the plane z = 0 cuts things. Each gives nothing where it misses or only grazes them.
namespace fx2dio::rayon {

std::vector<Shape> slice_sphere(Vec3 center, double radius);

/// A flat, convex face gives an edge, or a polygon when it lies in the plane.
std::vector<Shape> slice_face(std::span<const Vec3> corners);

/// Convex loops become polygons, and other outlines chains.
std::vector<Shape> slice_mesh(const Mesh& mesh, Vec3 position, Vec3 scale);

}  // namespace fx2dio::rayon
