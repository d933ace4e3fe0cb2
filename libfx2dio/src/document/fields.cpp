#include "document/fields.hpp"

#include <algorithm>
#include <bitset>

#include "diagnostics/codes/input.hpp"
#include "text/suggest.hpp"

namespace fx2dio {

Node Fields::first_of(std::initializer_list<std::string_view> keys) {
  Node first;
  for (const std::string_view key : keys) {
    const Node node = (*this)[key];
    if (node.is_null()) continue;
    if (first) {
      reporter().report<codes::ignored_key>(node.key_location(), key, first.key());
    } else {
      first = node;
    }
  }
  return first;
}

void Fields::finish(const std::function<void(Node)>& take_unknown) const {
  std::bitset<most_keys> seen;
  for (const Node member : map_) {
    const std::string_view key = member.key();
    const std::size_t index = std::find(known_.begin(), known_.end(), key) - known_.begin();
    if (index == known_.size()) {
      take_unknown(member);
    } else if (seen[index]) {
      reporter().report<codes::repeated_key>(member.key_location(), key,
                                             member.syntax() == Syntax::json ? "last" : "first");
    } else {
      seen[index] = true;
    }
  }
}

void Fields::finish() const {
  finish([this](Node member) { report_unknown(member); });
}

void Fields::report_unknown(Node member) const {
  if (member.key() == "<<") {
    reporter().report<codes::merge_key>(member.key_location());
  } else {
    reporter().report<codes::unknown_key>(member.key_location(), member.key(),
                                          did_you_mean(member.key(), known()));
  }
}

}  // namespace fx2dio
