#include "document/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "diagnostics/codes/input.hpp"
#include "text/suggest.hpp"
#include "text/words.hpp"

namespace fx2dio {
namespace {

/// An empty YAML value is marked at whatever comes next, which may be lines away.
Location place_of(Node node) { return node.is_null() ? node.key_location() : node.location(); }

}  // namespace

std::string label_of(Node node) {
  return node.key().empty() ? "this value" : fmt::format("\"{}\"", node.key());
}

std::string describe(Node node) {
  constexpr std::size_t longest_quote = 60;
  const std::string_view text = node.text().value_or("");
  switch (node.kind()) {
    case Kind::null:
      return "empty";
    case Kind::boolean:
      return *node.boolean() ? "true" : "false";
    case Kind::number:
      return fmt::format("{}", *node.number());
    case Kind::string:
      return text.size() > longest_quote ? "a long text" : fmt::format("\"{}\"", text);
    case Kind::sequence:
      return fmt::format("a list of {}", node.size());
    case Kind::map:
      break;
  }
  return "a map";
}

double ValueReader::number(Node node, double fallback) const {
  if (!node) return fallback;
  const auto value = node.number();
  if (value && std::abs(*value) < 0x1.ffffffp127) return *value;  // rounds to a finite float32
  if (value) {
    out_of_range(node, "finite and below 3.4e38");
  } else {
    wrong_type(node, "a number");
  }
  return fallback;
}

double ValueReader::non_negative(Node node, double fallback) const {
  const double value = number(node, fallback);
  if (value >= 0) return value;
  out_of_range(node, "0 or more");
  return fallback;
}

int ValueReader::integer(Node node, int fallback) const {
  if (!node) return fallback;
  const auto value = node.number();
  if (!value || *value != std::trunc(*value)) {
    wrong_type(node, "a whole number");
  } else if (*value < std::numeric_limits<int>::min() || *value > std::numeric_limits<int>::max()) {
    out_of_range(node, "within 32 bits");
  } else {
    return static_cast<int>(*value);
  }
  return fallback;
}

bool ValueReader::boolean(Node node, bool fallback) const {
  const auto value = node.boolean();
  if (node && !value) wrong_type(node, "true or false");
  return value.value_or(fallback);
}

std::string ValueReader::text(Node node, std::string_view fallback) const {
  const auto value = node.text();
  if (node && !value) wrong_type(node, "text");
  return std::string(value.value_or(fallback));
}

std::string ValueReader::path(Node node) const {
  std::string result = text(node);
  std::replace(result.begin(), result.end(), '\\', '/');
  return result;
}

bool ValueReader::numbers(Node node, std::span<double> out) const {
  if (!node) return false;
  if (!node.is_sequence() || node.size() != out.size()) {
    wrong_type(node, fmt::format("a list of {} numbers", out.size()));
    return false;
  }
  const std::size_t errors = reporter_.error_count();
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = number(node.at(i), out[i]);
  return reporter_.error_count() == errors;
}

Vec2 ValueReader::pair(Node node, Vec2 fallback) const {
  std::array<double, 2> values{};
  return numbers(node, values) ? Vec2{values[0], values[1]} : fallback;
}

Color ValueReader::color(Node node) const {
  std::array<double, 4> channels{};
  if (!numbers(node, channels)) return {};
  const auto byte = [&](std::size_t i) {
    constexpr double values_of_a_byte = 256;
    const auto cut =
        static_cast<std::uint8_t>(static_cast<int>(std::fmod(channels[i], values_of_a_byte)));
    adjusted(node.at(i), channels[i], cut);
    return cut;
  };
  return {byte(0), byte(1), byte(2), byte(3)};
}

std::optional<std::size_t> ValueReader::choice(Node node,
                                               std::span<const std::string_view> words) const {
  if (!node) return {};
  const std::string_view word = node.text().value_or("");
  const auto found = std::find(words.begin(), words.end(), word);
  if (found != words.end()) return found - words.begin();
  reporter_.report<codes::unknown_value>(place_of(node), label_of(node), either_of(words),
                                         describe(node), did_you_mean(word, words));
  return {};
}

Node ValueReader::map(Node node) const {
  if (!node || node.is_map()) return node;
  wrong_type(node, "a map of keys and values");
  return {};
}

Node ValueReader::sequence(Node node) const {
  if (!node || node.is_sequence()) return node;
  wrong_type(node, "a list");
  return {};
}

Node ValueReader::required(Node parent, std::string_view key, std::string_view what) const {
  const Node node = parent[key];
  if (parent && !node) reporter_.report<codes::missing_key>(parent.key_location(), what, key);
  return node;
}

bool ValueReader::within_limit(Node list, std::size_t limit, std::string_view what) const {
  if (list.size() <= limit) return true;
  reporter_.report<codes::limit_exceeded>(list.key_location(),
                                          fmt::format("the number of {}", what), limit);
  return false;
}

double ValueReader::adjusted(Node node, double written, double taken) const {
  if (taken != written) {
    reporter_.report<codes::value_adjusted>(node.location(), label_of(node), written, taken);
  }
  return taken;
}

void ValueReader::wrong_type(Node node, std::string_view expected) const {
  reporter_.report<codes::wrong_type>(place_of(node), label_of(node), expected, describe(node));
}

void ValueReader::out_of_range(Node node, std::string_view allowed) const {
  reporter_.report<codes::out_of_range>(node.location(), label_of(node), allowed, describe(node));
}

}  // namespace fx2dio
