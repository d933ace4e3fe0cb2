#pragma once

#include <boost/container/static_vector.hpp>
#include <functional>
#include <initializer_list>
#include <span>

#include "document/values.hpp"

namespace fx2dio {

/// A map that remembers which keys its reader asked for, so that the reading code is itself the
/// list of known keys. The keys must outlive it, as literals do.
class Fields {
 public:
  /// Reports a node that is neither a map nor absent.
  Fields(Node node, const ValueReader& values) : map_(values.map(node)), values_(values) {}

  explicit operator bool() const { return static_cast<bool>(map_); }
  Node node() const { return map_; }
  const ValueReader& values() const { return values_; }
  Reporter& reporter() const { return values_.reporter(); }
  std::span<const std::string_view> known() const { return {known_.data(), known_.size()}; }

  Node operator[](std::string_view key) {
    known_.push_back(key);
    return map_[key];
  }
  /// Reports when the map, which messages call `what`, lacks the key.
  Node required(std::string_view key, std::string_view what) {
    known_.push_back(key);
    return values_.required(map_, key, what);
  }
  /// The first of these keys that is present. Reports the others, which it overrides.
  Node first_of(std::initializer_list<std::string_view> keys);

  /// Reports repeated keys, and passes on each member that nobody asked for.
  void finish(const std::function<void(Node)>& take_unknown) const;
  /// Reports repeated and unknown keys.
  void finish() const;
  void report_unknown(Node member) const;

 private:
  static constexpr std::size_t most_keys = 48;

  Node map_;
  const ValueReader& values_;
  boost::container::static_vector<std::string_view, most_keys> known_;
};

}  // namespace fx2dio
