#include "formats/demi/overlay.hpp"

#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "diagnostics/codes/input.hpp"
#include "text/suggest.hpp"

namespace fx2dio::demi {

void Overlay::lay(Node top) {
  if (top.is_map()) {
    maps_.push_back(top);
  } else if (top) {
    maps_.clear();
  }
}

Node Overlay::operator[](std::string_view key) const {
  for (auto map = maps_.rbegin(); map != maps_.rend(); ++map) {
    if (const Node node = (*map)[key]) return node.is_null() ? Node() : node;
  }
  return {};
}

Overlay Overlay::child(std::string_view key) const {
  Overlay child;
  for (const Node map : maps_) child.lay(map[key]);
  return child;
}

Component::Component(const Overlay& components, std::string_view type, const ValueReader& values)
    : fields_(components.child(type)), type_(type), values_(values) {}

Node Component::operator[](std::string_view key) {
  known_.push_back(key);
  return fields_[key];
}

Node Component::required(std::string_view key) {
  const Node field = (*this)[key];
  if (!field) values_.reporter().report<codes::missing_key>(node().key_location(), type_, key);
  return field;
}

double Component::number(std::string_view key, double fallback, Range range) {
  const Node field = (*this)[key];
  const double written = values_.number(field, fallback);
  return values_.adjusted(field, written, std::clamp(written, range.lower, range.upper));
}

void Component::finish() const {
  for (const Node map : fields_.maps()) {
    for (const Node field : map) {
      if (std::ranges::find(known_, field.key()) != known_.end()) continue;
      values_.reporter().report<codes::demi_unknown_name>(
          field.key_location(), "field", field.key(),
          did_you_mean(field.key(), {known_.data(), known_.size()}));
    }
  }
}

}  // namespace fx2dio::demi
