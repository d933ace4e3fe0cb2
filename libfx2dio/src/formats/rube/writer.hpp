#pragma once

#include <functional>
#include <span>

#include "formats/write_guard.hpp"
#include "fx2dio/scene.hpp"
#include "text/json.hpp"

namespace fx2dio::rube {

/// Writes members in R.U.B.E's forms of value. Those named `unless` omit the given default.
class Writer {
 public:
  using Layout = JsonWriter::Layout;

  explicit Writer(Reporter& reporter) : guard_(reporter, "R.U.B.E") {}

  Writer& number(std::string_view key, double value) { return put(key, guard_.checked(value)); }
  Writer& integer(std::string_view key, std::int64_t value) { return put(key, value); }
  Writer& flag(std::string_view key, bool value) { return put(key, value); }
  Writer& text(std::string_view key, std::string_view value) { return put(key, value); }
  Writer& number_unless(std::string_view key, double value, double usual) {
    return value == usual ? *this : number(key, value);
  }
  Writer& integer_unless(std::string_view key, int value, int usual) {
    return value == usual ? *this : integer(key, value);
  }
  Writer& flag_unless(std::string_view key, bool value, bool usual) {
    return value == usual ? *this : flag(key, value);
  }
  Writer& vector(std::string_view key, Vec2 value);
  Writer& vectors(std::string_view key, std::span<const Vec2> points);
  Writer& numbers(std::string_view key, std::span<const double> values);
  Writer& texts(std::string_view key, std::span<const std::string> values);
  Writer& color(std::string_view key, Color value) { return put(key, value); }

  Writer& begin(std::string_view key, Layout layout = Layout::lines);
  Writer& end();
  /// Writes what all objects have around the members that `write_members` adds.
  void object(const Object& common, const std::function<void()>& write_members);
  /// Nothing for an empty list.
  template <class Item, class Write>
  void objects(std::string_view key, const std::vector<Item>& items, const Write& write_members) {
    if (items.empty()) return;
    json_.key(key).begin_array();
    for (const Item& item : items) object(item, [&] { write_members(item); });
    json_.end();
  }

  void check(const Shape& shape) { guard_.check(shape); }
  void refuse(std::string_view what) { guard_.refuse(what); }
  std::string take() { return json_.take(); }

 private:
  template <class Value>
  Writer& put(std::string_view key, Value value) {
    json_.member(key, value);
    return *this;
  }
  void properties(const Object& common);

  JsonWriter json_;
  WriteGuard guard_;
};

bool has_extra(const Object& object, std::string_view key);

void write_joints(Writer& out, const Scene& scene);

}  // namespace fx2dio::rube
