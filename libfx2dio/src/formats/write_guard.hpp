#pragma once

#include <cmath>

#include "diagnostics/reporter.hpp"
#include "fx2dio/shape.hpp"

namespace fx2dio {

/// Turns what a writer cannot express into one error, so that no broken file is ever saved.
class WriteGuard {
 public:
  WriteGuard(Reporter& reporter, std::string_view format) : reporter_(reporter), format_(format) {}

  /// Names the object that the values to come belong to.
  void enter(const Object& object) { subject_ = object; }

  double checked(double value) {
    if (!std::isfinite(static_cast<float>(value))) refuse(fmt::format("the number {}", value));
    return value;
  }
  /// Far from its body's origin, a small shape can shrink to a line or a point in float32.
  void check(const Shape& shape);
  void refuse(std::string_view what);

 private:
  Reporter& reporter_;
  std::string_view format_;
  Subject subject_;
  bool refused_ = false;
};

}  // namespace fx2dio
