// yaml-cpp is the judge: the census must never count more values than it finds.
#include "document/yaml_census.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

std::size_t values_in(Node node) {
  std::size_t count = 1;
  if (node.is_alias()) return count;
  for (const Node child : node) count += values_in(child);
  return count;
}

std::size_t parsed(const std::string& text) {
  Reporter reporter;
  const auto document = parse_document(std::make_shared<SourceFile>("", text), reporter);
  return document ? values_in(document->root()) : 0;
}

std::size_t counted(const std::string& text) {
  Tally tally(Syntax::yaml, {});
  take_census({"", text}, tally);
  return tally.values();
}

TEST(YamlCensus, CountsEverydayYamlExactly) {
  const std::string level = read_text(project_path("tests/data/every_key.yml"));
  for (const std::string& text : std::vector<std::string>{
           level, converted_text(scene_from(level), Format::fx2d),
           "\xEF\xBB\xBF%YAML 1.2\n---\na:\r\n- 1\r\n- - 2\r\n  - b: 3\r\n    c:\r\nd:",
           "a: &x {b: [1, 2,], \"c\":3, d}  # [4, 5]\ne: *x\nf: &y\n  g: 1\n",
           "a: |\n  - [1, 2]\n  b: 'c\nd: it's [1, 2]\n  - and more\ne: http://f#g, h\n",
           "a: \"[1, \\\"\n  b: 2\"\n'c: ''d': [e f\n  g, 'h, i', # j, k\n  l:m]\n"}) {
    EXPECT_EQ(counted(text), parsed(text)) << text;
  }
}

TEST(YamlCensus, StopsShortAtRareSyntax) {
  for (const char* text : {"a: !!str \"x\nb: 1\nc: 2\"\n", "? a\n: [1]\n? b\n: 2\n", "a: [b: 1, c]",
                           "---a\n[1, 2]", "a: >#b: c", "a:\n  &k b: 1\n  c: 2\n"}) {
    EXPECT_LE(counted(text), parsed(text)) << text;
  }
}

TEST(YamlCensus, EndsWhereverTheTextIsCut) {
  const std::string text = "a: &b\n  - {c: \"d\\\"\", 'e': [*b, !f ]]}\n# g\n- ";
  for (std::size_t size = 0; size <= text.size(); ++size) {
    EXPECT_LE(counted(text.substr(0, size)), 8U) << size;
  }
}

}  // namespace
}  // namespace fx2dio::testing
