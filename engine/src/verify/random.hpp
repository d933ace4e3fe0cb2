#pragma once

#include <cstdint>
#include <random>

#include "fx2dio/math.hpp"

namespace fx2dio::comparison {

/// Seeded numbers that are the same on any machine, which the standard's distributions are not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  double between(double lower, double upper) {
    return lower + (upper - lower) * static_cast<double>(engine_()) / 0x1p32;
  }
  double sign() { return between(-1, 1) < 0 ? -1 : 1; }
  std::size_t below(std::size_t count) { return engine_() % count; }
  Vec2 direction() { return rotated({1, 0}, between(-pi, pi)); }

 private:
  std::mt19937 engine_;
};

}  // namespace fx2dio::comparison
