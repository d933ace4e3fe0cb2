#include "document/to_json.hpp"

#include <cmath>

#include "text/json.hpp"

namespace fx2dio {
namespace {

void write(JsonWriter& json, Node node) {
  switch (node.kind()) {
    case Kind::null:
      json.raw("null");
      return;
    case Kind::boolean:
      json.value(node.boolean().value_or(false));
      return;
    case Kind::number: {
      const double number = node.number().value_or(0);
      json.raw(std::isfinite(number) ? fmt::format("{}", number) : "null");
      return;
    }
    case Kind::string:
      json.value(node.text().value_or(""));
      return;
    case Kind::sequence:
      json.begin_array(JsonWriter::Layout::compact);
      for (const Node item : node) write(json, item);
      break;
    case Kind::map:
      json.begin_object(JsonWriter::Layout::compact);
      for (const Node member : node) write(json.key(member.key()), member);
      break;
  }
  json.end();
}

}  // namespace

std::string to_json(Node node) {
  JsonWriter json;
  write(json, node);
  return json.take();
}

}  // namespace fx2dio
