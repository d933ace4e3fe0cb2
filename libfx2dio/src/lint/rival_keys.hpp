#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace fx2dio::linting {

/// Whether an engine heeds only one of two different keys, so that a fix which brings in the one
/// may put the other out of use.
inline bool are_rivals(std::string_view a, std::string_view b) {
  using Keys = std::array<std::string_view, 6>;
  static constexpr std::array rivals{
      Keys{"circle", "capsule", "rectangle", "polygon", "chain", "edge"},
      Keys{"max_effort", "max_torque", "max_force"},
      Keys{"compliance", "stiffness"},
  };
  return a != b && !a.empty() && !b.empty() && std::ranges::any_of(rivals, [&](const Keys& keys) {
           return std::ranges::count(keys, a) > 0 && std::ranges::count(keys, b) > 0;
         });
}

}  // namespace fx2dio::linting
