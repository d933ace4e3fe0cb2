#include "scene/limits.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fx2dio/lint.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

/// A list of one item more than the limit.
std::string past(std::size_t limit, std::string_view item) {
  std::string list(item);
  for (std::size_t i = 0; i < limit; ++i) list.append(",").append(item);
  return '[' + list + ']';
}

std::string level_with(const std::string& members) {
  return R"({"gravity": 0, "allowSleep": true, )" + members + '}';
}

std::string refusal_of(std::string text) {
  const Diagnostics diagnostics = load_text(std::move(text), "level").diagnostics;
  return diagnostics.empty() ? "none" : diagnostics.back().message;
}

TEST(Limits, EachIsRefusedByName) {
  const std::string vertices = past(limits::vertices_per_shape, "0");
  EXPECT_EQ(refusal_of(level_with("\"body\": " + past(limits::bodies, "{}"))),
            "the number of bodies is over the limit of 200000");
  EXPECT_EQ(refusal_of(level_with(R"("body": [{"fixture": [{"chain": {"vertices": {"x": )" +
                                  vertices + "}}}]}]")),
            "the number of vertices of a shape is over the limit of 100000");
  EXPECT_THAT(refusal_of("a: &a " + vertices + "\nchain: *a"), HasSubstr("vertices of a shape"));
  EXPECT_THAT(refusal_of(level_with(R"("body": [{"position": {"x": 1e30}}])")),
              HasSubstr("limit of 2000000000"));
  EXPECT_THAT(refusal_of(level_with(R"("velocityIterations": 2000000000)")),
              HasSubstr("from 0 to 10000"));
  EXPECT_THAT(refusal_of(past(limits::json_values, "0")), HasSubstr("number of values"));
  EXPECT_THAT(places_of(load("/dev/zero").diagnostics), EndsWith("limit-exceeded"));
}

TEST(Limits, OnlyBracketsThatCouldBeAKeyHaveTheirOwn) {
  const std::string list = past(limits::yaml_lookahead * 9 / 8, "0");
  EXPECT_THAT(refusal_of("a: [" + list + ']'), HasSubstr("within one pair of brackets"));
  EXPECT_THAT(refusal_of("a: '" + list + "'"), HasSubstr("not a level"));
}

TEST(Limits, AnAliasCannotMultiplyALongText) {
  const std::string text = "a: &a " + std::string(100'000, 'x') + "\nb: ";
  EXPECT_THAT(refusal_of(text + past(100, "*a")), HasSubstr("not a level"));
  EXPECT_THAT(refusal_of(text + past(1000, "*a")), HasSubstr("aliases expand to"));
}

TEST(Limits, LargeYamlIsCountedBeforeItIsParsed) {
  // The parser would stop at the escape on the first line.
  std::string text = "a: \"\\?\"\nentities:\n";
  for (std::size_t i = 0; i <= limits::bodies; ++i) text += "  e: {}\n";
  EXPECT_EQ(refusal_of(text), "the number of entities is over the limit of 200000");
}

TEST(Limits, TheListOfErrorsEndsBySayingSo) {
  const std::string text = level_with("\"customProperties\": " + past(2 * limits::errors, "1"));
  EXPECT_EQ(refusal_of(text), "the number of errors is over the limit of 10000");
  EXPECT_EQ(lint_text(text, "level").findings.size(), limits::errors + 1);
}

TEST(Limits, TheLinterKeepsAnyNumberOfFindingsOfItsOwn) {
  const std::string text =
      level_with("\"customProperties\": " + past(limits::errors, R"({"name": "a", "vec2": 0.0})"));
  EXPECT_EQ(lint_text(text, "level").findings.size(), limits::errors + 1);
}

}  // namespace
}  // namespace fx2dio::testing
