#pragma once

#include "fx2dio/scene.hpp"

namespace fx2dio {

/// Whether two shapes come to lie on each other at two points, each with the friction of the whole;
/// see `Quirks::friction_per_point`. Two faces do, but on bodies that never turn they must be
/// parallel from the start. The shapes are given in the world's frame.
bool friction_doubles(const Quirks& quirks, const Body& a, const Shape& of_a, const Body& b,
                      const Shape& of_b);

}  // namespace fx2dio
