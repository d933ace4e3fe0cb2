#include "fx2dio/diagnostic.hpp"

#include <algorithm>
#include <array>

namespace fx2dio {

std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names[static_cast<std::size_t>(severity)];
}

std::size_t count_of(const Diagnostics& diagnostics, Severity severity) {
  return std::count_if(diagnostics.begin(), diagnostics.end(),
                       [severity](const Diagnostic& each) { return each.severity == severity; });
}

bool has_errors(const Diagnostics& diagnostics) {
  return count_of(diagnostics, Severity::error) > 0;
}

}  // namespace fx2dio
