#include "formats/rube/members.hpp"

#include <bit>
#include <charconv>

#include "diagnostics/codes/rube.hpp"
#include "document/to_json.hpp"
#include "formats/rube/conventions.hpp"
#include "scene/limits.hpp"
#include "text/suggest.hpp"

namespace fx2dio::rube {
namespace {

std::optional<float> hex_float(std::string_view text) {
  constexpr std::size_t digits = 8;
  constexpr int base = 16;
  std::uint32_t bits = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != digits || std::from_chars(text.data(), end, bits, base).ptr != end) return {};
  return std::bit_cast<float>(bits);
}

}  // namespace

void keep_extra(Node member, Object& object) {
  object.extras.push_back({std::string(member.key()), to_json(member)});
}

double Members::number(Node node, double fallback) const {
  const auto text = node.text();
  if (!text) return values().number(node, fallback);
  const auto value = hex_float(*text);
  if (value && std::isfinite(*value)) return *value;
  values().wrong_type(node, "a number, or a finite one as 8 hex digits");
  return fallback;
}

bool Members::flag(Node node, bool fallback) const {
  return node.is_json_integer() ? node.number() != 0.0 : values().boolean(node, fallback);
}

Vec2 Members::vector(Node node) const {
  if (node.is_map()) {
    Members parts(node, values());
    const Vec2 point{parts.number("x"), parts.number("y")};
    parts.finish();
    return point;
  }
  if (node && node.number() != 0.0) values().wrong_type(node, R"({"x": ..., "y": ...} or 0)");
  return {};
}

std::vector<Vec2> Members::vectors(Node node) const {
  Fields lists(node, values());
  const Node xs = values().sequence(lists["x"]);
  const Node ys = values().sequence(lists["y"]);
  lists.finish();
  if (xs.size() != ys.size()) {
    reporter().report<codes::uneven_coordinates>(node.key_location(), xs.size(), ys.size());
  }
  std::vector<Vec2> points(xs.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {number(xs.at(i)), number(ys.at(i))};
  return points;
}

void Members::for_each(std::string_view key, const std::function<void(Node)>& read) {
  const Node list = values().sequence(get(key));
  for (std::size_t i = 0; i < list.size() && reporter().error_count() <= limits::errors; ++i) {
    const Node item = list.at(i);
    if (item.is_null() && i + 1 == list.size()) return;
    if (item.is_null()) reporter().report<codes::null_in_list>(item.location(), key);
    read(values().map(present(item)));
  }
}

void Members::read_property(Node node, Object& object) const {
  Members property(node, values());
  const std::string name = values().text(property.get("name"));
  const auto add = [&](auto value) { object.properties.push_back({name, std::move(value)}); };
  if (const Node value = property.get("int")) add(values().integer(value));
  if (const Node value = property.get("float")) add(number(value));
  if (const Node value = property.get("bool")) add(flag(value));
  if (const Node value = property.get("vec2")) add(vector(value));
  if (const Node value = property.get("color")) add(values().color(value));
  if (const Node value = property.get("string")) {
    if (name == annotation_property) {
      object.annotation = values().text(value);
    } else {
      add(values().text(value));
    }
  }
  property.finish();
}

void Members::finish_object(Object& object) {
  object.location = node().location();
  object.name = values().text(get("name"));
  object.path = values().text(get("path"));
  for_each("customProperties", [&](Node property) { read_property(property, object); });
  finish([&](Node member) {
    // Exporters add keys of their own, so only one that looks like a slip is worth a word.
    if (!closest_word(member.key(), known()).empty()) report_unknown(member);
    keep_extra(member, object);
  });
}

}  // namespace fx2dio::rube
