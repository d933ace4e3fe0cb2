#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "solver/bodies.hpp"

namespace fx2dio::solver {

/// Greedy graph colouring: no two constraints of one colour move the same body, so they can be
/// solved side by side, and with the same result however many are taken at once.
class Colouring {
 public:
  /// The colour of those that fit no other. They may share bodies.
  static constexpr int overflow = 63;

  explicit Colouring(const Bodies& bodies) : bodies_(bodies), taken_(bodies.traits.size()) {}

  int assign(int body_a, int body_b) {
    const int colour = std::countr_one(taken_[body_a] | taken_[body_b]);
    if (colour == overflow) return overflow;
    if (bodies_.traits[body_a].yields()) taken_[body_a] |= std::uint64_t{1} << colour;
    if (bodies_.traits[body_b].yields()) taken_[body_b] |= std::uint64_t{1} << colour;
    return colour;
  }
  void forget(int body) { taken_[body] = 0; }

 private:
  const Bodies& bodies_;
  std::vector<std::uint64_t> taken_;
};

}  // namespace fx2dio::solver
