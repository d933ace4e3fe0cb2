#pragma once

#include <memory>

#include "annotations/tag.hpp"
#include "fx2dio/scene.hpp"

// Annotations as JSON. `Type` is a Tag, a Header or an object of the IR.
namespace fx2dio::annotations {

/// A map of the fields in which `value` differs from `base`; empty when there are none. What is
/// left out reads back from the text of a file that holds `base`.
template <class Type>
std::string encode(const Type& value, const Type& base);

/// Sets the fields that `node` holds, if it is present. False when it is not a map of sound values.
template <class Type>
bool decode(Node node, Type& value);

/// Null when the text is not JSON.
std::unique_ptr<Document> parse_annotation(std::string text);

/// The first vertex of a rectangle about the origin stands for the whole of it.
inline constexpr std::string_view box_key = "box";
inline Polygon box_from(Vec2 first) {
  const Vec2 second = first.x * first.y < 0 ? Vec2{first.x, -first.y} : Vec2{-first.x, first.y};
  return {{first, second, -first, -second}};
}

/// Stands for `unlimited`, which JSON has no number for.
inline constexpr std::string_view unlimited_word = "unlimited";

}  // namespace fx2dio::annotations
