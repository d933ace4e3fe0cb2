#include "solver/collision/box_tree.hpp"

namespace fx2dio::solver {

void BoxTree::build(std::span<const int> items, std::span<const Box> boxes) {
  nodes_.clear();
  if (items.empty()) return;
  nodes_.reserve(2 * items.size());
  leaves_.resize(boxes.size());
  entries_.resize(items.size());
  std::transform(items.begin(), items.end(), entries_.begin(), [&](int item) {
    return Entry{0.5F * (boxes[item].lower + boxes[item].upper), item};
  });
  add_subtree(entries_, boxes, -1);
}

void BoxTree::add_subtree(std::span<Entry> entries, std::span<const Box> boxes, int parent) {
  const int index = static_cast<int>(nodes_.size());
  if (entries.size() == 1) {
    const int item = entries.front().item;
    nodes_.push_back({boxes[item], index + 1, item, parent});
    leaves_[item] = index;
    return;
  }

  // Split the longer side of the centres' box in the middle, or the list if that parts nothing.
  Box spread;
  for (const Entry& entry : entries) spread = merged(spread, {entry.center, entry.center});
  const Vec size = spread.upper - spread.lower;
  const float Vec::*axis = size.x > size.y ? &Vec::x : &Vec::y;
  const float middle = spread.lower.*axis + 0.5F * size.*axis;
  std::size_t split = 0;
  for (Entry& entry : entries) {
    const bool before = entry.center.*axis < middle;
    std::swap(entry, entries[split]);
    split += before ? 1 : 0;
  }
  if (split == 0 || split == entries.size()) split = entries.size() / 2;

  nodes_.push_back({.parent = parent});
  add_subtree(entries.first(split), boxes, index);
  add_subtree(entries.subspan(split), boxes, index);
  Node& first = nodes_[index + 1];
  Node& second = nodes_[first.after];
  first.sibling = first.after;
  second.sibling = index + 1;
  nodes_[index].box = merged(first.box, second.box);
  nodes_[index].after = static_cast<int>(nodes_.size());
}

void BoxTree::move(int item, Box box) {
  for (Node* node = &nodes_[leaves_[item]]; node->box != box; node = &nodes_[node->parent]) {
    node->box = box;
    if (node->parent < 0) return;
    box = merged(box, nodes_[node->sibling].box);
  }
}

}  // namespace fx2dio::solver
