#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <bit>
#include <nlohmann/json.hpp>

#include "document/document.hpp"
#include "support/exercise.hpp"
#include "support/files.hpp"
#include "text/json.hpp"
#include "text/number.hpp"
#include "text/yaml.hpp"

namespace fx2dio::testing {
namespace {

/// What our YAML reader makes of a value, as text.
std::string through_yaml(const std::string& scalar) {
  Reporter reporter;
  const std::string text = fmt::format("{0}: [{0}]\n", scalar);
  const auto document =
      parse_document(std::make_shared<SourceFile>("in", "---\n" + text), reporter);
  if (!document) return "does not parse: " + text;
  const Node member = document->root().at(0);
  const bool same = member.key() == member.at(0).text() && member.at(0).kind() == Kind::string;
  return same ? std::string(member.key()) : "is not text: " + text;
}

rc::Gen<std::string> awkward_text() {
  static const std::vector<std::string> pieces{
      "a",    "N", "null",   "true",   "1",  "e3", ".",  "/", "-", " ", "\t", "\n",
      "\r",   ":", "#",      ",",      "'",  "\"", "\\", "[", "{", "&", "*",  "\x1b",
      "\x7f", "é", "\u0085", "\u2028", "关", "😀",  "~",  "%", "?", "|", "!",  "\uFEFF"};
  const auto some =
      rc::gen::resize(5, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)));
  return rc::gen::map(some, [](const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) text += part;
    return text;
  });
}

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

RC_GTEST_PROP(Text, StaysTextInJsonAndYaml, ()) {
  const std::string text = *awkward_text();
  std::string scalar;
  append_yaml_string(scalar, text);
  RC_ASSERT(through_yaml(scalar) == text);
  RC_ASSERT(nlohmann::json::parse(json_string(text)).get<std::string>() == text);
}

RC_GTEST_PROP(Text, AnyBytesMakeSoundJson, (const std::string& bytes)) {
  RC_ASSERT(nlohmann::json::accept(json_string(bytes)));
}

RC_GTEST_PROP(Numbers, ReadBackAsTheSameFloat, ()) {
  const float value =
      std::bit_cast<float>(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
  RC_PRE(std::isfinite(value));
  RC_ASSERT(nlohmann::json::parse(number_text(value)).get<float>() == value);
}

std::size_t any_below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

/// Puts an awkward value in the place of a number, or takes out a stretch of the text.
void damage(std::string& text) {
  constexpr std::array values{"0",   "-1",    "1e-30", "1e-5", "2e4",
                              "1e9", "-3e38", "null",  "[]",   "\"x\""};
  const std::size_t start = text.find_first_of("0123456789", any_below(text.size()));
  if (start == std::string::npos) return;
  const std::size_t choice = any_below(values.size() + 1);
  if (choice == values.size()) {
    text.erase(start, any_below(40));
  } else {
    text.replace(start, text.find_first_not_of("0123456789.", start) - start, values[choice]);
  }
}

RC_GTEST_PROP(DamagedLevels, AreConvertedSoundlyOrRefused, ()) {
  std::string text =
      read_text(project_path("tests/data") / *rc::gen::element("every_key.json", "every_key.yml"));
  for (std::size_t left = any_below(3) + 1; left > 0; --left) damage(text);
  RC_LOG() << text;
  exercise(text);
}

TEST(DamagedLevels, ThatTheFuzzersFoundAreHandled) {
  for (const auto& path : project_files("tests/fuzz/found", "")) {
    const std::string name = path.filename();
    EXPECT_NO_THROW(exercise(read_text(path), format_named(name.substr(0, name.find('-')))))
        << name;
  }
}

}  // namespace
}  // namespace fx2dio::testing
