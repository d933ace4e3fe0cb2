#pragma once

#include <utility>
#include <vector>

#include "solver/collision/pieces.hpp"

namespace fx2dio::solver {

/// Turns the comings and goings of pieces into those of colliders: a ball that rolls along a chain
/// touches it once.
class TouchLog {
 public:
  void record(const Piece& a, const Piece& b, bool touching);
  /// Replaces `began` and `ceased` by the net result of what was recorded since the last call.
  void publish(const Pieces& pieces);

  std::vector<Touch> began;
  std::vector<Touch> ceased;

 private:
  using Key = std::pair<int, int>;  // two materials, the lower first
  struct Change {
    Key key;
    int pieces;
    bool chained;
  };

  /// Returns how many pieces of a chain touched before.
  int count_chain_pieces(const Change& change);

  std::vector<Change> changes_;
  std::vector<std::pair<Key, int>> chain_counts_;  // sorted
};

}  // namespace fx2dio::solver
