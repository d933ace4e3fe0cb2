#pragma once

#include <functional>
#include <vector>

#include "geometry/bounds.hpp"

namespace fx2dio {

/// Boxes that never move, in a tree that is split at the median of its longer side. Searches name
/// boxes by index, in a fixed order, and stop when `visit` returns false.
class BoxTree {
 public:
  BoxTree() = default;
  /// Empty boxes are never found.
  explicit BoxTree(std::vector<Bounds> boxes);

  void for_each_within(const Bounds& region, const std::function<bool(int)>& visit) const;
  /// Each two boxes that overlap, the lower index first.
  void for_each_overlap(const std::function<bool(int, int)>& visit) const;

 private:
  struct Branch;

  const Bounds& bounds(Branch branch) const;
  void build(Branch branch);
  bool search(Branch branch, const Bounds& region, const std::function<bool(int)>& visit) const;
  bool within(Branch branch, const std::function<bool(int, int)>& visit) const;
  bool between(Branch a, Branch b, const std::function<bool(int, int)>& visit) const;

  std::vector<Bounds> boxes_;
  std::vector<int> order_;
  std::vector<Bounds> unions_;  // a branch's bounds are kept at its middle
};

}  // namespace fx2dio
