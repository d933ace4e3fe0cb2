#pragma once

#include <vector>

#include "fx2dio/scene.hpp"

namespace fx2dio::linting {

/// Iterative solvers hold a few hundred to one; beyond this, joints stretch and contacts sink.
inline constexpr double worst_mass_ratio = 1000;

/// How many times as heavy the second body is; 0 unless forces can shift both.
double mass_ratio(const Body& light, const Body& heavy);

struct Clash {
  int body = no_index;  ///< one that the contact can shift
  int other = no_index;
  double size = 0;
};

/// Among bodies that collide, the worst of each kind that each body has at the start.
struct Clashes {
  std::vector<Clash> buried;   ///< deep in the other; the size is the depth in m
  std::vector<Clash> crushed;  ///< under a far heavier one; the size is the ratio
};

Clashes clashes_in(const Scene& scene);

}  // namespace fx2dio::linting
