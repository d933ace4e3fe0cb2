#include "lint/schema/schema.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace fx2dio::linting {
namespace {

constexpr std::array<std::string_view, 7> type_names{"null",  "boolean", "number", "string",
                                                     "array", "object",  "integer"};

constexpr auto assertion_keywords = std::to_array<std::pair<std::string_view, Keyword>>({
    {"type", Keyword::type},
    {"enum", Keyword::choice},
    {"const", Keyword::choice},
    {"minimum", Keyword::minimum},
    {"exclusiveMinimum", Keyword::exclusive_minimum},
    {"maximum", Keyword::maximum},
    {"exclusiveMaximum", Keyword::exclusive_maximum},
    {"minItems", Keyword::min_items},
    {"maxItems", Keyword::max_items},
    {"pattern", Keyword::pattern},
    {"required", Keyword::required},
    {"anyOf", Keyword::any_of},
    {"oneOf", Keyword::unscreened},
    {"not", Keyword::unscreened},
    {"multipleOf", Keyword::unscreened},
    {"minLength", Keyword::unscreened},
    {"maxLength", Keyword::unscreened},
    {"uniqueItems", Keyword::unscreened},
    {"contains", Keyword::unscreened},
    {"minProperties", Keyword::unscreened},
    {"maxProperties", Keyword::unscreened},
    {"dependencies", Keyword::unscreened},
});

Document parsed(std::string_view text) {
  Reporter reporter;
  auto document = parse_document(std::make_shared<SourceFile>("", std::string(text)), reporter);
  if (!document) throw std::logic_error("an embedded schema is not JSON");
  return std::move(*document);
}

Node follow(Node root, std::string_view reference) {
  constexpr std::string_view prefix = "#/definitions/";
  const Node target =
      reference.starts_with(prefix) ? root["definitions"][reference.substr(prefix.size())] : Node{};
  if (!target) throw std::logic_error(fmt::format("a schema lacks \"{}\"", reference));
  return target;
}

}  // namespace

const Term* Term::member(std::string_view key) const {
  const auto found = std::find(keys.begin(), keys.end(), key);
  return found == keys.end() ? nullptr : members[found - keys.begin()];
}

const Schema& Schema::of(std::string_view text) {
  static std::mutex mutex;
  static std::map<const char*, Schema> schemas;
  const std::lock_guard lock(mutex);
  return schemas.try_emplace(text.data(), text).first->second;
}

Schema::Schema(std::string_view text) : document_(parsed(text)), root_(compile(document_.root())) {}

const Judge& Schema::judge_of(const Assertion& assertion) const {
  std::call_once(assertion.judged, [&] {
    assertion.judge = std::make_unique<Judge>(Judge::of_keyword(assertion.source, root_->source));
  });
  return *assertion.judge;
}

const Term* Schema::compile(Node source) {
  if (const auto reference = source["$ref"].text()) {
    return compile(follow(document_.root(), *reference));
  }
  const auto [known, fresh] = by_offset_.try_emplace(source.location().offset);
  if (!fresh) return known->second;

  Term& term = terms_.emplace_back();
  known->second = &term;
  term.source = source;
  term.forbids_all = !source.boolean().value_or(true);
  for (const Node keyword : source) compile_keyword(term, keyword);
  std::ranges::stable_sort(term.assertions, {}, &Assertion::keyword);
  return &term;
}

void Schema::compile_keyword(Term& term, Node keyword) {
  const std::string_view name = keyword.key();
  if (name == "properties") {
    for (const Node member : keyword) {
      term.keys.push_back(member.key());
      term.members.push_back(compile(member));
    }
  } else if (name == "patternProperties") {
    for (const Node member : keyword) {
      term.patterned_members.emplace_back(Judge::of_pattern(member.key()), compile(member));
    }
  } else if (name == "additionalProperties") {
    term.other_members = compile(keyword);
  } else if (name == "propertyNames") {
    term.key_names = compile(keyword);
  } else if (name == "items" && keyword.is_sequence()) {
    for (const Node item : keyword) term.first_items.push_back(compile(item));
  } else if (name == "items" || name == "additionalItems") {
    term.other_items = compile(keyword);
  } else if (name == "allOf") {
    for (const Node part : keyword) term.all_of.push_back(compile(part));
  } else if (name == "if") {
    term.condition = compile(keyword);
  } else if (name == "then") {
    term.if_met = compile(keyword);
  } else if (name == "else") {
    term.if_not_met = compile(keyword);
  } else if (const Assertion* assertion = compile_assertion(keyword)) {
    term.assertions.push_back(assertion);
  }
}

/// Null for a keyword that only describes.
const Assertion* Schema::compile_assertion(Node keyword) {
  const auto row = std::ranges::find_if(
      assertion_keywords, [name = keyword.key()](const auto& each) { return each.first == name; });
  if (row == assertion_keywords.end()) return nullptr;

  Assertion& assertion = assertions_.emplace_back();
  assertion.keyword = row->second;
  assertion.source = keyword;
  assertion.bound = keyword.number().value_or(0);
  if (keyword.is_sequence() && keyword.key() != "const") {
    for (const Node value : keyword) assertion.values.push_back(value);
  } else {
    assertion.values.push_back(keyword);
  }
  for (const Node value : assertion.values) {
    if (assertion.keyword == Keyword::any_of) assertion.branches.push_back(compile(value));
    if (assertion.keyword == Keyword::type) {
      assertion.types |= 1U << (std::ranges::find(type_names, value.text()) - type_names.begin());
    }
  }
  return &assertion;
}

}  // namespace fx2dio::linting
