#include "text/json.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/number.hpp"
#include "text/utf8.hpp"

namespace fx2dio {

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  append_escaped(out, text, "\"\\");
  out += '"';
}

void JsonWriter::new_line() {
  text_ += '\n';
  text_.append(2 * open_.size(), ' ');
}

void JsonWriter::start_item() {
  if (std::exchange(after_key_, false) || open_.empty()) return;
  Container& parent = open_.back();
  const bool first = std::exchange(parent.empty, false);
  if (!first) text_ += ',';
  if (parent.layout == Layout::lines) new_line();
  if (parent.layout == Layout::one_line && !first) text_ += ' ';
}

JsonWriter& JsonWriter::begin(char opener, char closer, Layout layout) {
  start_item();
  text_ += opener;
  open_.push_back({closer, open_.empty() ? layout : std::max(layout, open_.back().layout)});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Container closed = open_.back();
  open_.pop_back();
  if (closed.layout == Layout::lines && !closed.empty) new_line();
  text_ += closed.closer;
  if (closed.layout == Layout::lines && open_.empty()) text_ += '\n';
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  if (open_.back().layout != Layout::compact) text_ += ' ';
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  start_item();
  append_json_string(text_, text);
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(static_cast<float>(number))) return raw("null");
  start_item();
  append_number(text_, number);
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  start_item();
  text_ += json;
  return *this;
}

}  // namespace fx2dio
