#include "formats/write_guard.hpp"

#include <utility>

#include "diagnostics/codes/input.hpp"

namespace fx2dio {

void WriteGuard::refuse(std::string_view what) {
  if (std::exchange(refused_, true)) return;
  reporter_.report<codes::unwritable_value>(subject_, what, format_);
}

}  // namespace fx2dio
