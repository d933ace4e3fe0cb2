#include "lint/outline.hpp"

#include <algorithm>

namespace fx2dio::linting {
namespace {

/// The last child that starts at or before the offset.
Node child_at(Node parent, std::uint32_t offset) {
  std::size_t low = 0;
  std::size_t high = parent.size();
  while (low < high) {
    const std::size_t middle = low + (high - low) / 2;
    if (parent.at(middle).key_location().offset <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low == 0 ? Node{} : parent.at(low - 1);
}

}  // namespace

Trail::Trail(const Document& document, std::uint32_t offset) : root_(document.root()) {
  if (offset == Location::nowhere) return;
  for (Node node = child_at(root_, offset); node; node = child_at(node, offset)) {
    nodes_.push_back(node);
    if (node.is_alias()) break;  // its children stand elsewhere
  }
}

Node Trail::object() const { return nodes_.size() > 1 && nodes_[1].is_map() ? nodes_[1] : Node{}; }

std::string_view Trail::object_name() const {
  const Node node = object();
  if (!node.key().empty()) return node.key();
  return node["name"].text().value_or(node["id"].text().value_or(""));
}

std::vector<Node>::const_reverse_iterator Trail::find_member() const {
  return std::find_if(nodes_.rbegin(), nodes_.rend(),
                      [](Node node) { return node.is_map() || !node.key().empty(); });
}

Node Trail::member() const {
  const auto found = find_member();
  return found == nodes_.rend() ? root_ : *found;
}

Node Trail::parent() const {
  const auto found = find_member();
  return nodes_.rend() - found > 1 ? found[1] : root_;
}

std::string Trail::keys() const {
  std::string keys;
  for (const Node node : nodes_) {
    if (node.key().empty()) continue;
    if (!keys.empty()) keys += '.';
    keys += node.key();
  }
  return keys;
}

Subject subject_at(const Document& document, const Object& object,
                   const std::vector<std::string_view>& keys) {
  if (object.location.file != document.root().location().file) return object;
  const Node node = Trail(document, object.location.offset).object();
  for (const std::string_view key : keys) {
    Node found = node[key];
    for (const Node block : node) {
      if (!found) found = block[key];
    }
    // What an alias brings in is shared, so the finding stays with the object.
    if (found && found.key_location().offset > object.location.offset) {
      return {found.key_location(), object.name};
    }
  }
  return object;
}

Subject subject_under(Node object, std::initializer_list<std::string_view> path) {
  Node node = object;
  for (const std::string_view key : path) {
    if (node.is_alias() || !node[key]) break;
    node = node[key];
  }
  return {node.key_location(), object.key()};
}

}  // namespace fx2dio::linting
