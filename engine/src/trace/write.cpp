#include "fx2dio/trace.hpp"
#include "text/number.hpp"
#include "text/utf8.hpp"

namespace fx2dio {
namespace {

std::string csv_field(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos && text.front() != ' ' && text.back() != ' ')
    return text;
  std::string field = "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace

std::string trace_name(const Scene& scene, int body) {
  const std::string& name = scene.bodies[body].name;
  if (name.empty()) return std::to_string(body);
  const bool like_formula = std::string_view("=+-@").find(name.front()) != std::string_view::npos;
  return (like_formula ? "'" : "") + printable(name);
}

TraceWriter::TraceWriter(const Scene& scene) : wraps_angles_(scene.rules.method == Method::xpbd) {
  for (int body = 0; body < std::ssize(scene.bodies); ++body)
    fields_.push_back(csv_field(trace_name(scene, body)));
}

void TraceWriter::append(std::string& out, const World& world) const {
  const std::string step = std::to_string(world.steps_taken()) + ',';
  const bool wraps = wraps_angles_ && world.steps_taken() > 0;
  for (int body = 0; body < std::ssize(fields_); ++body) {
    const auto [pose, velocity, spin, awake] = world.state(body);
    out.append(step).append(fields_[body]);
    for (const double value :
         {pose.position.x, pose.position.y, wraps ? wrapped_angle(pose.angle) : pose.angle,
          velocity.x, velocity.y, spin}) {
      out += ',';
      append_number(out, value);
    }
    out += '\n';
  }
}

}  // namespace fx2dio
