#pragma once

#include <span>
#include <utility>
#include <vector>

#include "geometry/box_tree.hpp"
#include "scene/contact_rules.hpp"
#include "solver/collision/pieces.hpp"

namespace fx2dio::solver {

/// Finds the pieces that come near each other. Each piece has a roomy box that is renewed only
/// when the piece leaves it.
class BroadPhase {
 public:
  BroadPhase(const Scene& scene, const Bodies& bodies, const Pieces& pieces);

  /// Catches up with the bodies. False when no box changed.
  bool update();
  /// The pairs that may collide and whose boxes the last update brought together, sorted.
  std::span<const std::pair<int, int>> arrivals() const { return arrivals_; }

  /// There may be no more pairs than this, and arrivals past it are not looked for.
  std::size_t most_pairs() const;
  bool are_near(int a, int b) const { return overlap(boxes_[a], boxes_[b]); }
  bool may_collide(const Piece& a, const Piece& b) const;

  const BasicBoxTree<Box>& fixed_tree() const { return fixed_tree_; }
  const BasicBoxTree<Box>& moving_tree() const { return moving_tree_; }
  /// The number of boxes that the last update renewed.
  std::size_t renewals() const { return renewed_.size(); }

 private:
  /// Where a body was when its boxes were last looked at, and how far it could then go left, down,
  /// right and up before a piece left its box.
  struct Leash {
    Float4 frame;
    Float4 room;
  };

  void renew_boxes(int body);
  void refit_tree();
  void find_arrivals();
  /// These two take the renewed pieces of one body.
  void find_arrivals(std::span<const int> siblings);
  bool has_company(std::span<const int> siblings) const;

  const Bodies& bodies_;
  const Pieces& pieces_;
  JointedPairs jointed_;
  float foresight_;  // s of travel that a new box allows for

  std::vector<Frame> last_frames_;  // by body

  std::vector<Leash> leashes_;

  std::vector<Box> boxes_;  // by piece
  std::vector<Box> old_boxes_;
  std::vector<int> moving_;
  std::vector<int> renewed_;
  BasicBoxTree<Box> fixed_tree_;
  BasicBoxTree<Box> moving_tree_;
  std::size_t moves_since_build_ = 0;
  std::vector<std::pair<int, int>> arrivals_;
};

}  // namespace fx2dio::solver
