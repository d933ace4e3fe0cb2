#pragma once

#include "annotations/fields.hpp"

namespace fx2dio::annotations {

/// Whether two values of the IR agree, with `equal` judging each two numbers.
template <class Type>
bool same(const Type& a, const Type& b, auto equal) {
  if constexpr (std::same_as<Type, double>) {
    return equal(a, b);
  } else if constexpr (std::same_as<Type, Changes>) {
    return a.text == b.text;
  } else if constexpr (is_instance<Type, std::optional>) {
    return a && b ? same(*a, *b, equal) : !a && !b;
  } else if constexpr (is_instance<Type, std::vector>) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (!same(a[i], b[i], equal)) return false;
    }
    return true;
  } else if constexpr (is_instance<Type, std::variant>) {
    const auto matches = [&]<class Choice>(const Choice& x) {
      return same(x, std::get<Choice>(b), equal);
    };
    return a.index() == b.index() && std::visit(matches, a);
  } else if constexpr (Listed<Type>) {
    const auto xs = parts_of(a);
    const auto ys = parts_of(b);
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (same(std::get<I>(xs), std::get<I>(ys), equal) && ...);
    }
    (std::make_index_sequence<std::tuple_size_v<decltype(xs)>>());
  } else if constexpr (Keyed<Type>) {
    bool all = true;
    each_field([&](std::string_view, Group, auto& x, auto& y) { all = all && same(x, y, equal); },
               a, b);
    return all;
  } else {
    return a == b;
  }
}

/// Copies the fields of those groups.
template <Keyed Type>
void adopt(Type& to, const Type& from, Groups groups) {
  each_field(
      [&](std::string_view, Group group, auto& target, const auto& value) {
        if (groups.has(group)) target = value;
      },
      to, from);
}

}  // namespace fx2dio::annotations
