#include "formats/write_guard.hpp"

#include <utility>

#include "diagnostics/codes/input.hpp"
#include "formats/outline.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "text/number.hpp"

namespace fx2dio {

void WriteGuard::check(const Shape& shape) {
  const Core core(shape);
  const bool has_size = core.radius() > 0 ? as_float32(core.radius()) > 0
                                          : convex_hull(as_float32(core.points())).size() >=
                                                (core.filled() ? 3U : 2U);
  if (!has_size) refuse("a shape that has no size in float32");
}

void WriteGuard::refuse(std::string_view what) {
  if (std::exchange(refused_, true)) return;
  reporter_.report<codes::unwritable_value>(subject_, what, format_);
}

}  // namespace fx2dio
