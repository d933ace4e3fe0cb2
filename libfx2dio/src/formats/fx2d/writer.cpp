#include "formats/fx2d/writer.hpp"

#include "formats/fx2d/conventions.hpp"
#include "text/number.hpp"
#include "text/utf8.hpp"
#include "text/yaml.hpp"

namespace fx2dio::fx2d {

void Writer::line(std::string_view text) {
  text_ += text;
  text_ += '\n';
}

void Writer::start(std::string_view key) {
  indent();
  text_ += key;
  text_ += ": ";
}

void Writer::begin(std::string_view key) {
  start(key);
  text_.back() = '\n';
  ++depth_;
}

void Writer::begin_object(const Object& object) {
  guard_.enter(object);
  indent();
  append_yaml_string(text_, object.name);
  text_ += ':';
  if (!object.comment.empty()) append_escaped(text_ += "  # ", object.comment);
  text_ += '\n';
  ++depth_;
}

void Writer::number(std::string_view key, double value) {
  start(key);
  append_number(text_, guard_.checked(value));
  text_ += '\n';
}

void Writer::flag(std::string_view key, bool value) {
  start(key);
  line(value ? "true" : "false");
}

void Writer::text(std::string_view key, std::string_view value) {
  start(key);
  append_yaml_string(text_, value);
  text_ += '\n';
}

void Writer::append_list(std::initializer_list<double> values) {
  text_ += '[';
  for (const double& value : values) {
    if (&value != values.begin()) text_ += ", ";
    append_number(text_, guard_.checked(value));
  }
  text_ += ']';
}

void Writer::append_point(Vec2 value) { append_list({swept(value.x), swept(value.y)}); }

void Writer::numbers(std::string_view key, std::initializer_list<double> values) {
  start(key);
  append_list(values);
  text_ += '\n';
}

void Writer::point(std::string_view key, Vec2 value) {
  numbers(key, {swept(value.x), swept(value.y)});
}

void Writer::points(std::string_view key, std::span<const Vec2> values) {
  constexpr std::size_t fit_on_a_line = 4;
  if (values.size() <= fit_on_a_line) {
    start(key);
    for (const Vec2& value : values) {
      text_ += &value == values.data() ? "[" : ", ";
      append_point(value);
    }
    return line("]");
  }
  begin(key);
  for (const Vec2 value : values) {
    indent();
    text_ += "- ";
    append_point(value);
    text_ += '\n';
  }
  end();
}

void Writer::pose(std::string_view key, const Pose& value) {
  numbers(key, {swept(value.position.x), swept(value.position.y),
                swept(value.angle) / reading_.angle_unit});
}

void Writer::paint(std::string_view key, const Paint& value) {
  if (const auto* path = std::get_if<std::string>(&value)) return text(key, *path);
  const auto [red, green, blue, alpha] = std::get<Color>(value);
  start(key);
  line(fmt::format("[{}, {}, {}, {}]", red, green, blue, alpha));
}

void Writer::annotation(const Object& object) {
  if (!object.annotation.empty()) text(annotation_key, object.annotation);
}

}  // namespace fx2dio::fx2d
