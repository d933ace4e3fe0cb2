#pragma once

#include <string>

#include "fx2dio/format.hpp"
#include "layers/derive.hpp"

// What fx2d-inspect says of a scene. All the text is safe to print.
namespace fx2dio::tools {

std::string summary_text(const Scene& scene, Format format, const Layering* layering);
/// Each body's index, name, type, mass and layers.
std::string bodies_text(const Scene& scene, const Layering* layering);
/// Which layers meet, with each layer's bits and members.
std::string matrix_text(const Scene& scene, const Layering& layering);

/// One sentence on why two bodies do or do not collide.
std::string why_text(const Scene& scene, int a, int b);
/// The same for two layers of the scene's matrix.
std::string why_text(const Layer& a, const Layer& b);

std::string svg_text(const Scene& scene, const Layering& layering);

/// "static", "kinematic" or "dynamic".
std::string_view name_of(BodyType type);

}  // namespace fx2dio::tools
