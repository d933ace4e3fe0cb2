#pragma once

#include <string>
#include <vector>

#include "document/document.hpp"

namespace fx2dio::linting {

/// The nodes that enclose one byte of a document, outermost first and without the root.
class Trail {
 public:
  Trail(const Document& document, std::uint32_t offset);

  const std::vector<Node>& nodes() const { return nodes_; }
  /// The body, joint or the like: a map within a top-level list or map. May be absent.
  Node object() const;
  std::string_view object_name() const;
  /// The innermost map or value of a key, which is as near as two checks agree on a place.
  Node member() const;
  /// The map or list that holds `member`.
  Node parent() const;
  /// The keys, as "entities.ball.physics".
  std::string keys() const;

 private:
  std::vector<Node>::const_reverse_iterator find_member() const;

  Node root_;
  std::vector<Node> nodes_;
};

/// Where the first of these keys stands in an object, or in a block of it; else the object itself.
Subject subject_at(const Document& document, const Object& object,
                   const std::vector<std::string_view>& keys);

/// Where the key at the end of a path from a named object stands, or the last one that is there.
Subject subject_under(Node object, std::initializer_list<std::string_view> path);

}  // namespace fx2dio::linting
