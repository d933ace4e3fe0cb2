#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fx2dio {

/// ASCII only, and the same in any locale.
constexpr char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string lower_case(std::string_view text);

/// "a, b or c"
std::string either_of(std::span<const std::string_view> words);

}  // namespace fx2dio
