#include "lint/schema/wording.hpp"

#include <array>
#include <set>

#include "diagnostics/codes/input.hpp"
#include "document/values.hpp"
#include "lint/edits.hpp"
#include "lint/rival_keys.hpp"
#include "lint/schema/check.hpp"
#include "text/suggest.hpp"
#include "text/words.hpp"

namespace fx2dio::linting {
namespace {

std::string alternatives(const std::vector<std::string>& words) {
  return either_of(std::vector<std::string_view>(words.begin(), words.end()));
}

std::string types_allowed(const Assertion& type) {
  constexpr std::array<std::string_view, 7> nouns{
      "empty",         "true or false", "a number", "text", "a list", "a map of keys and values",
      "a whole number"};
  std::vector<std::string> words;
  for (std::size_t i = 0; i < nouns.size(); ++i) {
    if (type.allows(static_cast<Type>(i))) words.emplace_back(nouns[i]);
  }
  if (words.size() > 1 && type.allows(Type::null)) words.erase(words.begin());
  return alternatives(words);
}

std::string range_allowed(Node schema) {
  const auto least = schema["minimum"].number();
  const auto most = schema["maximum"].number();
  if (least && most) return fmt::format("from {} to {}", *least, *most);
  std::string text = least ? fmt::format("{} or more", *least) : "";
  const auto add = [&](std::string_view words, std::optional<double> bound) {
    if (bound) text += fmt::format("{}{} {}", text.empty() ? "" : " and ", words, *bound);
  };
  add("above", schema["exclusiveMinimum"].number());
  add("at most", most);
  add("below", schema["exclusiveMaximum"].number());
  return text;
}

std::string length_allowed(Node schema) {
  const double least = schema["minItems"].number().value_or(0);
  const auto most = schema["maxItems"].number();
  if (!most) return fmt::format("a list of {} or more", least);
  return least == *most ? fmt::format("a list of {}", least)
                        : fmt::format("a list of {} to {}", least, *most);
}

/// What the failed keyword asks for, for a subschema that has no title to say it better.
std::string demand_of(const Fault& fault) {
  const Assertion& assertion = *fault.assertion;
  switch (assertion.keyword) {
    case Keyword::type:
      return types_allowed(assertion);
    case Keyword::minimum:
    case Keyword::exclusive_minimum:
    case Keyword::maximum:
    case Keyword::exclusive_maximum:
      return range_allowed(fault.term->source);
    case Keyword::min_items:
    case Keyword::max_items:
      return length_allowed(fault.term->source);
    default:
      return fmt::format("within the schema's \"{}\" of {}", assertion.source.key(),
                         describe(assertion.source));
  }
}

std::string expectation_of(const Fault& fault) {
  const auto title = fault.term->source["title"].text();
  return title && fault.parent ? std::string(*title) : demand_of(fault);
}

std::string label_of(const Fault& fault) {
  if (!fault.parent) return "the file";
  if (fault.parent.is_map() || fault.parent.key().empty()) return fx2dio::label_of(fault.node);
  return fmt::format("this item of \"{}\"", fault.parent.key());
}

/// The one absent key that a stray one is a slip for, if there is one.
std::string_view key_meant(const Fault& stray) {
  if (stray.parent.size() > largest_mended_map) return {};
  const std::string_view meant = closest_word(stray.node.key(), stray.term->keys);
  return meant.empty() || stray.parent[meant] ? std::string_view() : meant;
}

/// Whether respelling a stray key is sure to give what its author meant.
bool is_safe_to_respell(const Fault& stray, std::string_view meant) {
  for (const Node sibling : stray.parent) {
    if (are_rivals(sibling.key(), meant)) return false;
  }
  return is_certain_slip(stray.node.key(), meant) &&
         has_type_for(stray.term->member(meant), stray.node);
}

/// What other engines call some of Fx2D's keys. They are offered as hints, and never as fixes.
constexpr auto familiar_keys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"box", "rectangle"},
    {"skin_radius", "radius"},
    {"position", "pose"},
    {"velocity", "init_velocity"},
    {"restitution", "elasticity"},
    {"friction", "dynamic_friction"},
    {"damping", "vel_damping"},
    {"linear_damping", "vel_damping"},
    {"velocity_damping", "vel_damping"},
    {"color", "texture"},
});

std::string hint_for(const Fault& stray) {
  for (const auto& [familiar, key] : familiar_keys) {
    if (stray.node.key() == familiar && stray.term->member(key) != nullptr) {
      return did_you_mean(key, {&key, 1});
    }
  }
  return did_you_mean(stray.node.key(), stray.term->keys);
}

/// Where a key that is indented one level too far or too little belongs.
std::string home_of(const Fault& stray) {
  const std::string_view key = stray.node.key();
  std::vector<std::string> blocks;
  for (std::size_t i = 0; i < stray.term->keys.size(); ++i) {
    if (stray.term->members[i]->member(key) == nullptr) continue;
    blocks.push_back(fmt::format("\"{}\"", stray.term->keys[i]));
  }
  if (!blocks.empty()) return "; it belongs under " + alternatives(blocks);
  const bool outside = stray.outer != nullptr && stray.outer->member(key) != nullptr;
  if (!outside || stray.parent.key().empty()) return "";
  return fmt::format("; it belongs beside \"{}\"", stray.parent.key());
}

class Wording {
 public:
  Wording(const Document& document, Findings& findings)
      : document_(document), findings_(findings) {}

  void report(const Fault& fault) {
    switch (fault.cause) {
      case Fault::Cause::value:
        return report_value(fault);
      case Fault::Cause::stray_key:
        return report_stray_key(fault);
      case Fault::Cause::key_name:
        findings_.report<codes::wrong_type>(fault.node.key_location(), "this name",
                                            expectation_of(fault), fx2dio::label_of(fault.node));
        return;
      case Fault::Cause::forbidden:
        findings_.report<codes::wrong_type>(fault.node.key_location(), label_of(fault), "left out",
                                            describe(fault.node));
        return;
    }
  }

 private:
  /// An empty YAML value is marked at whatever comes next, and a YAML map at its first key.
  static Location place_of(Node node) {
    return node.kind() == Kind::null || node.is_map() ? node.key_location() : node.location();
  }

  void report_value(const Fault& fault) const {
    const Keyword keyword = fault.assertion->keyword;
    if (keyword == Keyword::required) return report_missing_keys(fault);
    if (keyword == Keyword::choice) return report_choice(fault);
    if (keyword >= Keyword::minimum && keyword <= Keyword::exclusive_maximum) {
      findings_.report<codes::out_of_range>(place_of(fault.node), label_of(fault),
                                            expectation_of(fault), describe(fault.node));
      return;
    }
    findings_
        .report<codes::wrong_type>(place_of(fault.node), label_of(fault), expectation_of(fault),
                                   describe(fault.node))
        .fix = keyword == Keyword::min_items ? completion_of(fault) : std::nullopt;
  }

  /// A list that lacks only its last item, which has a default.
  std::optional<Edit> completion_of(const Fault& fault) const {
    const Node items = fault.term->source["items"];
    const Node fallback = items.at(fault.node.size())["default"];
    if (!fallback || items.size() != fault.node.size() + 1) return {};
    return append_item(document_, fault.node, describe(fallback));
  }

  void report_missing_keys(const Fault& fault) const {
    for (const Node key : fault.assertion->values) {
      const std::string_view name = key.text().value_or("");
      if (fault.node[name]) continue;
      findings_.report<codes::missing_key>(fault.node.key_location(), label_of(fault), name);
    }
  }

  void report_choice(const Fault& fault) const {
    std::vector<std::string> choices;
    std::vector<std::string_view> words;
    for (const Node choice : fault.assertion->values) {
      choices.push_back(describe(choice));
      if (const auto word = choice.text()) words.push_back(*word);
    }
    const std::string_view found = fault.node.text().value_or("");
    LintFinding& finding = findings_.report<codes::unknown_value>(
        place_of(fault.node), label_of(fault), alternatives(choices), describe(fault.node),
        did_you_mean(found, words));
    if (const std::string_view meant = closest_word(found, words);
        !meant.empty() && is_certain_slip(found, meant)) {
      finding.fix = replace_word(document_, fault.node.location(), found, meant);
    }
  }

  /// YAML reads `mass:2` as one key without a value, so respelling it would lose the 2.
  void report_glued_value(const Fault& fault, std::size_t colon) const {
    const std::string_view key = fault.node.key();
    LintFinding& finding = findings_.report<codes::unknown_key>(
        fault.node.key_location(), key, "; a space is missing after the colon");
    finding.diagnostic.severity = Severity::error;
    const std::uint32_t start = fault.node.key_location().offset;
    const bool unquoted =
        std::string_view(document_.source().text()).substr(start).starts_with(key);
    if (unquoted) finding.fix = Edit{static_cast<std::uint32_t>(start + colon + 1), 0, " "};
  }

  void report_stray_key(const Fault& fault) {
    const std::string_view key = fault.node.key();
    if (const std::size_t colon = key.find(':'); colon != std::string_view::npos &&
                                                 fault.node.is_null() &&
                                                 document_.syntax() == Syntax::yaml) {
      return report_glued_value(fault, colon);
    }
    const std::string home = home_of(fault);
    LintFinding& finding = findings_.report<codes::unknown_key>(
        fault.node.key_location(), key, home.empty() ? hint_for(fault) : home);
    const std::string_view meant = home.empty() ? key_meant(fault) : std::string_view();
    if (!meant.empty() && is_safe_to_respell(fault, meant) &&
        restored_.emplace(fault.parent.location().offset, meant).second) {
      finding.fix = replace_word(document_, fault.node.key_location(), key, meant);
    }
    // The value was meant for the engine, which drops it.
    if (!meant.empty() || !home.empty()) finding.diagnostic.severity = Severity::error;
  }

  const Document& document_;
  Findings& findings_;
  std::set<std::pair<std::uint32_t, std::string_view>> restored_;  // no fix may repeat a key
};

}  // namespace

void check_schema(const Document& document, const Schema& schema, Findings& findings) {
  Wording wording(document, findings);
  for (const Fault& fault : faults_of(schema, document.root())) wording.report(fault);
}

}  // namespace fx2dio::linting
