#pragma once

#include <string>

#include "fx2dio/math.hpp"

namespace fx2dio {

/// Appends the shortest text that reads back as the same float32, which is what every engine
/// stores. It is a number in JSON, in YAML 1.1 and 1.2 and in Luau, whatever the locale.
void append_number(std::string& out, double value);
std::string number_text(double value);

/// The value that an engine stores.
inline double as_float32(double value) {
  // Without `volatile`, GCC 12's vectoriser drops the rounding of two neighbouring values.
  const volatile auto stored = static_cast<float>(value);
  return stored;
}
inline Vec2 as_float32(Vec2 point) { return {as_float32(point.x), as_float32(point.y)}; }

/// The value that `number_text` reads back as.
double as_written(double value);

}  // namespace fx2dio
