#pragma once

#include <array>
#include <string_view>

#include "fx2dio/object.hpp"

namespace fx2dio {

/// What files and reports call the type of a custom property's value.
inline std::string_view type_name(const Property& property) {
  constexpr std::array<std::string_view, std::variant_size_v<decltype(Property::value)>> names{
      "int", "float", "string", "bool", "vec2", "color"};
  return names[property.value.index()];
}

}  // namespace fx2dio
