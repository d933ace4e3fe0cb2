#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace fx2dio {

/// Groups of indexes. A group's lowest index leads it, so results do not depend on joining order.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int leader(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  /// False when they were in one group already.
  bool join(int a, int b) {
    a = leader(a);
    b = leader(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace fx2dio
