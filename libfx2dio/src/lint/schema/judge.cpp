#include "lint/schema/judge.hpp"

#include <cmath>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace fx2dio::linting {
namespace {

using Json = nlohmann::json;
using Adapter = valijson::adapters::NlohmannJsonAdapter;

/// Only the start of a long text is judged, since std::regex takes stack for each character.
Json json_of(std::string_view text) {
  constexpr std::size_t longest_text = 512;
  return text.substr(0, longest_text);
}

/// Draft 7 counts 1.0 as an integer, and valijson does not.
Json json_of(double number) {
  const bool whole = number == std::trunc(number) && std::abs(number) < 0x1p63;
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json json_of(Node node) {
  Json json;
  switch (node.kind()) {
    case Kind::null:
      break;
    case Kind::boolean:
      return node.boolean().value_or(false);
    case Kind::number:
      return json_of(node.number().value_or(0));
    case Kind::string:
      return json_of(node.text().value_or(""));
    case Kind::sequence:
      json = Json::array();
      for (const Node item : node) json.push_back(json_of(item));
      break;
    case Kind::map:
      json = Json::object();
      for (const Node member : node) json[std::string(member.key())] = json_of(member);
      break;
  }
  return json;
}

}  // namespace

struct Judge::Parsed {
  explicit Parsed(const Json& source) {
    valijson::SchemaParser().populateSchema(Adapter(source), schema);
  }

  bool accepts(const Json& value) const {
    thread_local valijson::Validator validator;  // keeps the patterns that it has compiled
    return validator.validate(schema, Adapter(value), nullptr);
  }

  valijson::Schema schema;
};

Judge Judge::of_schema(Node root) { return Judge(std::make_shared<Parsed>(json_of(root))); }

Judge Judge::of_keyword(Node keyword, Node root) {
  Json source;
  source[std::string(keyword.key())] = json_of(keyword);
  if (keyword.is_map() || keyword.at(0).is_map()) {
    source["definitions"] = json_of(root["definitions"]);
  }
  return Judge(std::make_shared<Parsed>(source));
}

Judge Judge::of_pattern(std::string_view pattern) {
  return Judge(std::make_shared<Parsed>(Json{{"pattern", pattern}}));
}

bool Judge::accepts(Node value) const { return parsed_->accepts(json_of(value)); }
bool Judge::accepts(std::string_view text) const { return parsed_->accepts(json_of(text)); }

}  // namespace fx2dio::linting
