#pragma once

#include <boost/container/static_vector.hpp>
#include <vector>

#include "document/values.hpp"

namespace fx2dio::demi {

/// A map with the overrides of prefab instances laid over it: maps merge, other values replace,
/// and null deletes. Nothing is copied, so each value keeps its place in its own file.
class Overlay {
 public:
  Overlay() = default;
  explicit Overlay(Node base) { lay(base); }

  /// Anything but a map wipes out what is below it.
  void lay(Node top);

  explicit operator bool() const { return !maps_.empty(); }
  /// From the lowest to the highest.
  std::span<const Node> maps() const { return maps_; }
  Node top() const { return maps_.empty() ? Node() : maps_.back(); }

  Node operator[](std::string_view key) const;
  Overlay child(std::string_view key) const;

 private:
  std::vector<Node> maps_;
};

/// The fields of one component, which remembers the keys that were asked for.
class Component {
 public:
  Component(const Overlay& components, std::string_view type, const ValueReader& values);

  explicit operator bool() const { return static_cast<bool>(fields_); }
  Node node() const { return fields_.top(); }
  const ValueReader& values() const { return values_; }

  Node operator[](std::string_view key);
  Node required(std::string_view key);
  /// Reports when the engine clamps the value.
  double number(std::string_view key, double fallback, Range range);
  /// Reports the keys that nobody asked for.
  void finish() const;

 private:
  Overlay fields_;
  std::string_view type_;
  const ValueReader& values_;
  boost::container::static_vector<std::string_view, 20> known_;
};

}  // namespace fx2dio::demi
