#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "geometry/bounds.hpp"

namespace fx2dio {

inline Bounds merged(Bounds a, const Bounds& b) {
  a.include(b);
  return a;
}
inline bool overlap(const Bounds& a, const Bounds& b) { return a.overlaps(b); }

/// A bounding volume hierarchy over any kind of box that has `merged` and `overlap`. It is laid out
/// in depth-first order, so that a search needs no stack. Searches name boxes by index, in a fixed
/// order, and stop if `visit` returns false; it may also return nothing.
template <class Box>
class BasicBoxTree {
 public:
  BasicBoxTree() = default;
  /// Empty boxes are never found.
  explicit BasicBoxTree(const std::vector<Box>& boxes) {
    std::vector<int> items;
    for (int item = 0; item < std::ssize(boxes); ++item) {
      if (boxes[item].lower.x <= boxes[item].upper.x) items.push_back(item);
    }
    build(items, boxes);
  }

  /// Holds these items, each of which indexes `boxes`.
  void build(std::span<const int> items, std::span<const Box> boxes) {
    nodes_.clear();
    if (items.empty()) return;
    nodes_.reserve(2 * items.size());
    leaves_.resize(boxes.size());
    entries_.clear();
    for (const int item : items) entries_.push_back({boxes[item].lower + boxes[item].upper, item});
    add_subtree(entries_, boxes, none);
  }

  /// These two keep the tree's shape, which suits the boxes less the further they move.
  void move(int item, Box box) {
    for (Node* node = &nodes_[leaves_[item]]; node->box != box; node = &nodes_[node->parent]) {
      node->box = box;
      if (node->parent == none) return;
      box = merged(box, nodes_[node->sibling].box);
    }
  }
  void refit(std::span<const Box> boxes) {
    for (int index = size() - 1; index >= 0; --index) {
      Node& node = nodes_[index];
      node.box = node.item == none ? around_children(index) : boxes[node.item];
    }
  }

  /// Visits each item for which `enters` accepts its box and every box around it.
  template <class Enters, class Visit>
  void search(const Enters& enters, const Visit& visit) const {
    search_between(0, size(), enters, visit);
  }

  template <class Visit>
  void for_each_within(const Box& region, const Visit& visit) const {
    search(overlapping(region), visit);
  }

  /// Visits the other items that overlap this one. Climbing from its leaf mostly meets boxes that
  /// miss, which the processor predicts better than the turns on the way down.
  template <class Visit>
  void for_each_neighbour(int item, const Visit& visit) const {
    const auto enters = overlapping(nodes_[leaves_[item]].box);
    for (int index = leaves_[item]; index > 0; index = nodes_[index].parent) {
      const int sibling = nodes_[index].sibling;
      if (!search_between(sibling, nodes_[sibling].after, enters, visit)) return;
    }
  }

  /// Visits each two items that overlap, the lower index first.
  template <class Visit>
  void for_each_overlap(const Visit& visit) const {
    for (const Node& leaf : nodes_) {
      const auto with_leaf = [&](int item) {
        return visit(std::min(leaf.item, item), std::max(leaf.item, item));
      };
      if (leaf.item != none &&
          !search_between(leaf.after, size(), overlapping(leaf.box), with_leaf))
        return;
    }
  }

 private:
  using Point = decltype(Box::lower);
  static constexpr int none = -1;

  struct Node {
    Box box;
    int after = 0;  // the first node that is not below this one
    int item = none;
    int parent = none;
    int sibling = none;
  };
  struct Entry {
    Point place;  // twice its centre
    int item;
  };

  static auto overlapping(const Box& box) {
    return [&box](const Box& other) { return overlap(box, other); };
  }

  int size() const { return static_cast<int>(nodes_.size()); }
  Box around_children(int index) const {
    const Node& first = nodes_[index + 1];
    return merged(first.box, nodes_[first.after].box);
  }

  /// False if `visit` stopped it.
  template <class Enters, class Visit>
  bool search_between(int index, int end, const Enters& enters, const Visit& visit) const {
    while (index < end) {
      const Node& node = nodes_[index];
      if (!enters(node.box)) {
        index = node.after;
        continue;
      }
      ++index;
      if (node.item == none) continue;
      if constexpr (std::is_void_v<decltype(visit(node.item))>) {
        visit(node.item);
      } else if (!visit(node.item)) {
        return false;
      }
    }
    return true;
  }

  /// Parts the entries at the middle of their longer side, or of the list if that parts nothing.
  /// Returns how many come first.
  static std::size_t split(std::span<Entry> entries) {
    Box spread;
    for (const Entry& entry : entries) spread = merged(spread, Box{entry.place, entry.place});
    const Point extent = spread.upper - spread.lower;
    const auto axis = extent.x > extent.y ? &Point::x : &Point::y;
    const auto middle = spread.lower.*axis + extent.*axis / 2;
    std::size_t count = 0;
    for (Entry& entry : entries) {
      const bool before = entry.place.*axis < middle;
      std::swap(entry, entries[count]);
      count += before ? 1 : 0;
    }
    return count == 0 || count == entries.size() ? entries.size() / 2 : count;
  }

  void add_subtree(std::span<Entry> entries, std::span<const Box> boxes, int parent) {
    const int index = size();
    if (entries.size() == 1) {
      const int item = entries.front().item;
      nodes_.push_back({boxes[item], index + 1, item, parent});
      leaves_[item] = index;
      return;
    }
    const std::size_t count = split(entries);
    nodes_.push_back({.parent = parent});
    add_subtree(entries.first(count), boxes, index);
    add_subtree(entries.subspan(count), boxes, index);
    Node& first = nodes_[index + 1];
    first.sibling = first.after;
    nodes_[first.after].sibling = index + 1;
    nodes_[index].box = around_children(index);
    nodes_[index].after = size();
  }

  std::vector<Node> nodes_;
  std::vector<int> leaves_;     // by item
  std::vector<Entry> entries_;  // kept, so that building again allocates nothing
};

using BoxTree = BasicBoxTree<Bounds>;

}  // namespace fx2dio
