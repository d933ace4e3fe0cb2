#include "formats/rube/writer.hpp"

#include <algorithm>

#include "formats/rube/conventions.hpp"
#include "scene/overloaded.hpp"
#include "scene/properties.hpp"

namespace fx2dio::rube {

bool has_extra(const Object& object, std::string_view key) {
  return std::ranges::find(object.extras, key, &Extra::key) != object.extras.end();
}

Writer& Writer::begin(std::string_view key, Layout layout) {
  json_.key(key).begin_object(layout);
  return *this;
}

Writer& Writer::end() {
  json_.end();
  return *this;
}

Writer& Writer::vector(std::string_view key, Vec2 value) {
  if (value == Vec2{}) return integer(key, 0);
  return begin(key, Layout::one_line).number("x", value.x).number("y", value.y).end();
}

Writer& Writer::vectors(std::string_view key, std::span<const Vec2> points) {
  const auto axis = [&](std::string_view name, double Vec2::*coordinate) {
    json_.key(name).begin_array(Layout::one_line);
    for (const Vec2& point : points) json_.value(guard_.checked(point.*coordinate));
    json_.end();
  };
  constexpr std::size_t fit_on_a_line = 4;
  begin(key, points.size() <= fit_on_a_line ? Layout::one_line : Layout::lines);
  axis("x", &Vec2::x);
  axis("y", &Vec2::y);
  return end();
}

Writer& Writer::numbers(std::string_view key, std::span<const double> values) {
  json_.key(key).list(values);
  return *this;
}

Writer& Writer::texts(std::string_view key, std::span<const std::string> values) {
  json_.key(key).list(values);
  return *this;
}

void Writer::properties(const Object& common) {
  if (common.properties.empty() && common.annotation.empty()) return;
  json_.key("customProperties").begin_array();
  for (const Property& property : common.properties) {
    json_.begin_object(Layout::one_line).member("name", property.name);
    const std::string_view type = type_name(property);
    std::visit(Overloaded{[&](Vec2 value) { vector(type, value); },
                          [&](double value) { number(type, value); },
                          [&](const auto& value) { json_.member(type, value); }},
               property.value);
    json_.end();
  }
  if (!common.annotation.empty()) {
    json_.begin_object(Layout::one_line).member("name", annotation_property);
    json_.member("string", common.annotation).end();
  }
  json_.end();
}

void Writer::object(const Object& common, const std::function<void()>& write_members) {
  guard_.enter(common);
  json_.begin_object();
  if (!common.name.empty()) text("name", common.name);
  if (!common.path.empty()) text("path", common.path);
  write_members();
  for (const Extra& extra : common.extras) json_.key(extra.key).raw(extra.json);
  properties(common);
  json_.end();
}

}  // namespace fx2dio::rube
