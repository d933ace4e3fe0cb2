#include "document/document.hpp"

#include <gtest/gtest.h>

#include <set>

#include "text/number.hpp"

namespace fx2dio {
namespace {

struct Parsed {
  explicit Parsed(std::string text)
      : document(parse_document(std::make_shared<SourceFile>("in", std::move(text)), reporter)) {}

  std::string place(Location location) const {
    const Position position = position_of(reporter.sources(), location);
    return fmt::format("{}:{}", position.line, position.column);
  }
  std::string error() const {
    const Diagnostic& first = reporter.diagnostics().at(0);
    return fmt::format("{}:{} {}", first.position.line, first.position.column, first.code->name);
  }

  Reporter reporter;
  std::optional<Document> document;
};

TEST(Document, JsonValuesKnowTheirPlaceAmongComments) {
  const Parsed parsed("\xEF\xBB\xBF{\"é\": 1,// one\n  \"b\" : /* , */ [2.5,true]}");
  const Node root = parsed.document->root();
  EXPECT_EQ(parsed.place(root["é"].location()), "1:7");
  EXPECT_EQ(parsed.place(root["b"].key_location()), "2:3");
  EXPECT_EQ(parsed.place(root["b"].at(1).location()), "2:22");
  EXPECT_EQ(root["b"].at(0).number(), 2.5);
}

TEST(Document, YamlScalarsAreTypedAsEnginesTypeThem) {
  const Parsed parsed("a: &v [010, '2.5', yes, 1e3]\nb: *v\n");
  const Node list = parsed.document->root()["b"];
  EXPECT_EQ(list.at(0).number(), 10);
  EXPECT_EQ(list.at(1).number(), 2.5);
  EXPECT_EQ(list.at(2).boolean(), true);
  EXPECT_EQ(list.at(3).number(), 1000);
  EXPECT_EQ(parsed.place(list.location()), "2:4");
}

TEST(Document, RepeatedKeysResolveAsInEachEngine) {
  EXPECT_EQ(Parsed("a: 1\na: 2\n").document->root()["a"].number(), 1);
  EXPECT_EQ(Parsed(R"({"a": 1, "a": 2})").document->root()["a"].number(), 2);
}

TEST(Document, BadTextGetsALocatedError) {
  EXPECT_EQ(Parsed("{\"a\": [1,\n 2").error(), "2:3 syntax-error");
  EXPECT_EQ(Parsed("{\"a\": 1,\n}").error(), "1:8 syntax-error");
  EXPECT_EQ(Parsed("{\"a\": NaN}").error(), "1:7 syntax-error");
  EXPECT_EQ(Parsed("a: 1\n---\nb: 2\n").error(), "2:1 second-document");
  EXPECT_EQ(Parsed("a: \"b\nc: 1\n").error(), "1:4 syntax-error");
  EXPECT_EQ(Parsed("a: &x [*x]\n").error(), "1:8 alias-cycle");
  EXPECT_EQ(Parsed("a: caf\xE9\n").error(), "1:4 not-utf8");
  EXPECT_EQ(Parsed(std::string(100, '[')).error(), "1:65 limit-exceeded");
}

TEST(Document, AliasExpansionIsBounded) {
  std::string text = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int i = 1; i < 20; ++i) {
    text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  }
  EXPECT_TRUE(Parsed(text).error().ends_with("limit-exceeded"));
}

TEST(Numbers, AreTheShortestThatReadBackAsFloat32) {
  EXPECT_EQ(number_text(0.100000001490116), "0.1");
  EXPECT_EQ(number_text(-0.0), "0");
  EXPECT_EQ(number_text(100000), "100000");
  EXPECT_EQ(number_text(1e-7), "1.0e-07");
}

TEST(Numbers, AreRoundedInPairsToo) {
  std::vector<Vec2> points(3, {0.1, 0.2});
  for (Vec2& point : points) point = as_float32(point);
  EXPECT_EQ(points[2], (Vec2{0.1F, 0.2F}));
}

TEST(Diagnostics, CodesAreUniqueAndExplained) {
  std::set<std::string_view> names;
  for (const Code* code : all_codes()) {
    EXPECT_TRUE(names.insert(code->name).second) << code->name;
    EXPECT_FALSE(code->explanation.empty()) << code->name;
  }
}

}  // namespace
}  // namespace fx2dio
