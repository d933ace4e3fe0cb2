#pragma once

#include <span>
#include <vector>

#include "solver/float_math.hpp"

namespace fx2dio::solver {

/// A bounding volume hierarchy laid out in depth-first order, so that a search needs no stack.
class BoxTree {
  static auto overlapping(const Box& box) {
    return [box](const Box& other) { return overlap(box, other); };
  }

 public:
  /// Holds these items, each of which indexes `boxes`.
  void build(std::span<const int> items, std::span<const Box> boxes);
  /// Keeps the tree's shape, which suits the boxes less the further they move.
  void move(int item, Box box);

  /// Visits each item for which `enters` accepts its box and every box around it.
  template <class Enters, class Visit>
  void search(Enters enters, Visit visit) const {
    search_between(0, static_cast<int>(nodes_.size()), enters, visit);
  }

  template <class Visit>
  void for_each_overlap(const Box& box, Visit visit) const {
    search(overlapping(box), visit);
  }

  /// Visits the other items that overlap this one. Climbing from its leaf mostly meets boxes that
  /// miss, which the processor predicts better than the turns on the way down.
  template <class Visit>
  void for_each_neighbour(int item, Visit visit) const {
    const auto enters = overlapping(nodes_[leaves_[item]].box);
    for (int index = leaves_[item]; index > 0; index = nodes_[index].parent) {
      const int sibling = nodes_[index].sibling;
      search_between(sibling, nodes_[sibling].after, enters, visit);
    }
  }

 private:
  struct Node {
    Box box;
    int after = 0;  // the first node that is not below this one
    int item = -1;
    int parent = -1;
    int sibling = -1;
  };
  struct Entry {
    Vec center;
    int item;
  };

  template <class Enters, class Visit>
  void search_between(int index, int end, const Enters& enters, Visit& visit) const {
    while (index < end) {
      const Node& node = nodes_[index];
      if (!enters(node.box)) {
        index = node.after;
        continue;
      }
      if (node.item >= 0) visit(node.item);
      ++index;
    }
  }

  void add_subtree(std::span<Entry> entries, std::span<const Box> boxes, int parent);

  std::vector<Node> nodes_;
  std::vector<int> leaves_;  // by item
  std::vector<Entry> entries_;
};

}  // namespace fx2dio::solver
