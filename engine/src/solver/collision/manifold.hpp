#pragma once

#include "solver/collision/features.hpp"
#include "solver/contacts/contact.hpp"
#include "solver/tolerances.hpp"

namespace fx2dio::solver {

/// Where two pieces touch: a face or a point of one core, and up to two points of the other. Each
/// is in its own body's frame, so the manifold stays true while the bodies move a little.
struct Manifold {
  Contact::Face face;
  std::array<Vec, 2> points;
  std::array<std::uint32_t, 2> features{};
  int count = 0;
  bool flipped = false;  ///< the face is the second piece's
  float gap = 0;         ///< no more than the true one; negative in overlap
  float leeway = 0;      ///< how far the pieces can move before points come or go
};

/// `a` must go first; see `goes_first`.
Manifold manifold_of(const Piece& a, const Piece& b, const Frame& b_in_a);

/// Each point that was there before keeps its impulses.
void adopt(Contact& contact, const Manifold& manifold, const Piece& a, const Piece& b);

}  // namespace fx2dio::solver
