#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "fx2dio/object.hpp"

namespace fx2dio {

/// Appends the text in double quotes, in a form that JSON and YAML both read. Unprintable
/// characters are escaped, and bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

/// Builds JSON text in order: `json.begin_object().member("a", 1).key("b").begin_array()...end()`.
class JsonWriter {
 public:
  enum class Layout {
    lines,     ///< each child on a line of its own, unless the parent is on one line
    one_line,  ///< `{"x": 1, "y": 2}`
    compact,   ///< `{"x":1,"y":2}`
  };

  JsonWriter& begin_object(Layout layout = Layout::lines) { return begin('{', '}', layout); }
  JsonWriter& begin_array(Layout layout = Layout::lines) { return begin('[', ']', layout); }
  JsonWriter& end();
  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
  /// To float32 precision, as `append_number` writes it; null when it is not finite.
  JsonWriter& value(double number);
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    return raw(std::to_string(number));
  }
  /// `[x, y]`
  JsonWriter& value(Vec2 point) { return list(std::initializer_list<double>{point.x, point.y}); }
  /// `[red, green, blue, alpha]`
  JsonWriter& value(Color color) {
    return list(std::initializer_list<int>{color.red, color.green, color.blue, color.alpha});
  }
  /// Text that is JSON already.
  JsonWriter& raw(std::string_view json);

  /// An array of plain values on one line.
  template <class Values>
  JsonWriter& list(const Values& values) {
    begin_array(Layout::one_line);
    for (const auto& each : values) value(each);
    return end();
  }

  template <class Value>
  JsonWriter& member(std::string_view name, const Value& content) {
    return key(name).value(content);
  }

  /// The text so far. A value that was laid out in lines ends in a line break.
  std::string take() { return std::move(text_); }

 private:
  struct Container {
    char closer;
    Layout layout;
    bool empty = true;
  };

  JsonWriter& begin(char opener, char closer, Layout layout);
  void start_item();
  void new_line();

  std::string text_;
  std::vector<Container> open_;
  bool after_key_ = false;
};

}  // namespace fx2dio
