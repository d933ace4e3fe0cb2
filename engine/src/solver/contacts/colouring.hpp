#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "solver/bodies.hpp"

namespace fx2dio::solver {

/// Graph colouring: no two constraints of one colour move the same body, so they can be solved
/// side by side, and with the same result however many are taken at once.
class Colouring {
 public:
  explicit Colouring(const Bodies& bodies);

  /// The first colour that is free at both bodies, which makes few colours.
  int first_free(int body_a, int body_b) {
    Marks& a = marks_[body_a];
    Marks& b = marks_[body_b];
    const int colour = std::countr_one(a.taken | b.taken);
    if (colour == mask_colours) return next_in_order(body_a, body_b, mask_colours);
    const std::uint32_t bit = std::uint32_t{1} << colour;
    a.taken |= bit & a.counts;
    b.taken |= bit & b.counts;
    return colour;
  }

  /// The colour after those of both bodies, which solves the constraints as if one by one.
  int next_in_order(int body_a, int body_b, int least = 0) {
    Marks& a = marks_[body_a];
    Marks& b = marks_[body_b];
    const std::uint32_t colour = std::max<std::uint32_t>(std::max(a.next, b.next), least);
    a.next = (colour + 1) & a.counts;
    b.next = (colour + 1) & b.counts;
    return static_cast<int>(colour);
  }

  void forget(int body) { marks_[body].taken = marks_[body].next = 0; }

 private:
  static constexpr int mask_colours = 32;
  struct Marks {
    std::uint32_t counts = 0;  // all ones, unless nothing moves the body and all may share it
    std::uint32_t taken = 0;
    std::uint32_t next = 0;
  };

  std::vector<Marks> marks_;
};

inline Colouring::Colouring(const Bodies& bodies) : marks_(bodies.traits.size()) {
  for (const int body : bodies.movers) marks_[body].counts = bodies.traits[body].yields ? ~0U : 0;
}

}  // namespace fx2dio::solver
