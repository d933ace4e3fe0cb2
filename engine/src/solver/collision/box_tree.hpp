#pragma once

#include <span>
#include <vector>

#include "solver/float_math.hpp"

namespace fx2dio::solver {

/// A bounding volume hierarchy laid out in depth-first order, so that a search needs no stack.
class BoxTree {
 public:
  /// Holds these items, each of which indexes `boxes`.
  void build(std::span<const int> items, std::span<const Box> boxes);
  /// Keeps the tree's shape, which suits the boxes less the further they move.
  void move(int item, const Box& box);

  /// Visits each item for which `enters` accepts its box and every box around it.
  template <class Enters, class Visit>
  void search(Enters enters, Visit visit) const {
    const int end = static_cast<int>(nodes_.size());
    for (int index = 0; index < end;) {
      const Node& node = nodes_[index];
      if (!enters(node.box)) {
        index = node.after;
        continue;
      }
      if (node.item >= 0) visit(node.item);
      ++index;
    }
  }

  template <class Visit>
  void for_each_overlap(const Box& box, Visit visit) const {
    search([box](const Box& other) { return overlap(box, other); }, visit);
  }

 private:
  struct Node {
    Box box;
    int after = 0;  // the first node that is not below this one
    int item = -1;
    int parent = -1;
  };
  struct Entry {
    Vec center;
    int item;
  };

  void add_subtree(std::span<Entry> entries, std::span<const Box> boxes, int parent);
  Box box_of_children(int index) const {
    const Node& first = nodes_[index + 1];
    return merged(first.box, nodes_[first.after].box);
  }

  std::vector<Node> nodes_;
  std::vector<int> leaves_;  // by item
  std::vector<Entry> entries_;
};

}  // namespace fx2dio::solver
