#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "document/document.hpp"

namespace fx2dio {
namespace {

template <std::size_t Size>
bool among(std::string_view text, const std::array<std::string_view, Size>& words) {
  return std::find(words.begin(), words.end(), text) != words.end();
}

std::optional<double> yaml_number(std::string_view text) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || (text[0] != '.' && (text[0] < '0' || text[0] > '9'))) return {};

  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (end != text.data() + text.size()) {
    if (among<3>(text, {".inf", ".Inf", ".INF"})) return sign * infinity;
    if (among<3>(text, {".nan", ".NaN", ".NAN"})) return std::numeric_limits<double>::quiet_NaN();
    return {};
  }
  if (error == std::errc::result_out_of_range) {
    value = text.find('-') == std::string_view::npos ? infinity : 0;
  }
  return sign * value;
}

std::optional<bool> yaml_boolean(std::string_view text) {
  if (among<9>(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"})) return true;
  if (among<9>(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"})) {
    return false;
  }
  if (among<4>(text, {"y", "Y", "n", "N"})) return text == "y" || text == "Y";
  return {};
}

}  // namespace

Kind Node::kind() const {
  if (record_ == nullptr) return Kind::null;
  if (!record_->plain) return record_->kind;
  if (number()) return Kind::number;
  return boolean() ? Kind::boolean : Kind::string;
}

Syntax Node::syntax() const { return document_->syntax_; }

Location Node::location() const {
  return record_ != nullptr ? Location{record_->offset, document_->file_} : Location{};
}

Location Node::key_location() const {
  if (record_ == nullptr || record_->key_offset == Location::nowhere) return location();
  return {record_->key_offset, document_->file_};
}

std::string_view Node::key() const {
  return record_ != nullptr ? document_->text_of(record_->key) : std::string_view{};
}

std::optional<std::string_view> Node::text() const {
  if (record_ == nullptr || record_->kind != Kind::string) return {};
  return document_->text_of(record_->span);
}

std::optional<double> Node::number() const {
  if (record_ != nullptr && record_->kind == Kind::number) return record_->number;
  const auto scalar = text();
  return scalar && document_->syntax_ == Syntax::yaml ? yaml_number(*scalar) : std::nullopt;
}

std::optional<bool> Node::boolean() const {
  if (record_ != nullptr && record_->kind == Kind::boolean) return record_->number != 0;
  const auto scalar = text();
  return scalar && document_->syntax_ == Syntax::yaml ? yaml_boolean(*scalar) : std::nullopt;
}

const Record* Node::children() const {
  if (size() == 0) return nullptr;
  return document_->levels_[record_->level_of_children].data() + record_->span.first;
}

Node Node::at(std::size_t index) const {
  return index < size() ? Node{document_, children() + index} : Node{};
}

Node Node::operator[](std::string_view name) const {
  if (!is_map()) return {};
  const Record* const first = children();
  const std::size_t count = size();
  const bool last_wins = document_->syntax_ == Syntax::json;
  for (std::size_t i = 0; i < count; ++i) {
    const Record* child = first + (last_wins ? count - 1 - i : i);
    if (document_->text_of(child->key) == name) return {document_, child};
  }
  return {};
}

}  // namespace fx2dio
