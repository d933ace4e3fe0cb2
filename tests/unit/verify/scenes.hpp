#pragma once

#include <gmock/gmock.h>

#include "fx2dio/verify.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {

inline constexpr Surface wood{0.4, 0.4};

/// A floor, a crate at rest on it, a ball above it, an arm on a limited hinge and a far ledge.
struct Yard {
  enum : int { floor, crate, ball, arm, ledge };

  static Scene scene();
};

/// The same values under the rules of Fx2D's manual, which has no skin and mixes by minimum.
Scene in_other_engine(Scene scene);

/// The message of each finding, with its cause after " <= ", a line each.
std::string story_of(const Verification& verification);

/// That the verdict is *different*, and that the story holds the text.
void expect_different(const Scene& a, const Scene& b, std::string_view text);
void expect_equivalent(const Scene& a, const Scene& b);

}  // namespace fx2dio::testing
