// Files as people and their tools save them must give the clean file's result, or name the cause.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string/replace.hpp>

#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

using boost::replace_all_copy;
using boost::replace_first_copy;
using ::testing::HasSubstr;

std::string sample(const char* name) { return read_text(project_path("tests/data") / name); }

std::string result_of(const std::string& text) {
  const Loaded loaded = load_text(text, "level");
  if (!loaded) return loaded.diagnostics.at(0).message;
  return converted_text(loaded.scene, loaded.format);
}

std::string as_utf16(const std::string& text) {
  std::string wide = "\xFF\xFE";
  for (const char letter : text) wide.append({letter, '\0'});
  return wide;
}

TEST(OrdinaryFiles, JsonGivesTheCleanResult) {
  const std::string text = sample("every_key.json");
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + text, replace_all_copy(text, "\n", "\r\n"), "// exported\n" + text,
        "\n\n/* a\nb */" + text + "// end", replace_all_copy(text, "  ", "\t"),
        replace_all_copy(text, "art/", "art\\\\"), replace_all_copy(text, "Ç", "\\u00c7"),
        replace_all_copy(text, "\"bodyB\": 1,", "\"bodyB\": 1.0,"),
        replace_all_copy(text, "\"awake\": true", "\"awake\": 1")}) {
    EXPECT_EQ(result_of(variant), result_of(text)) << variant.substr(0, 200);
  }
}

TEST(OrdinaryFiles, YamlGivesTheCleanResult) {
  const std::string text = "# fx2d: reading=engine\n" + sample("every_key.yml");
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + text, replace_all_copy(text, "\n", "\r\n"), "---\n" + text,
        "%YAML 1.2\n---\n" + text + "...\n", text + "---\n", "# mine\n\n" + text,
        replace_first_copy(text, "# fx2d: reading=", "#Fx2D: Reading = "),
        replace_all_copy("\n" + text, "\n", "\n        "),
        replace_all_copy("\n" + text, "\n", "\n\t"), replace_all_copy(text, "\n", "  \n"),
        replace_all_copy(text, "mass: 5", "mass: \"5\""),
        replace_all_copy(text, "mass: 5", "mass: +50e-1"), replace_all_copy(text, "true", "yes"),
        replace_all_copy(text, "false", "False"), replace_all_copy(text, "art/", "art\\"),
        replace_all_copy(text, "[30, 20]", "[30, 20,]")}) {
    EXPECT_EQ(result_of(variant), result_of(text)) << variant.substr(0, 200);
  }
}

TEST(OrdinaryFiles, WhatCannotBeReadSafelyNamesItsCause) {
  const std::string json = sample("every_key.json");
  const std::string yaml = sample("every_key.yml");
  EXPECT_THAT(result_of(replace_first_copy(json, "40]", "40,]")), HasSubstr("no comma before"));
  EXPECT_THAT(result_of(json.substr(0, json.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(result_of(replace_first_copy(json, "Ç", "\xC7")), HasSubstr("not UTF-8"));
  EXPECT_THAT(result_of(as_utf16(json)), HasSubstr("not UTF-8"));
  EXPECT_THAT(result_of(as_utf16(yaml)), HasSubstr("not UTF-8"));
  EXPECT_THAT(result_of(replace_all_copy(yaml, "  ", "\t")), HasSubstr("tab"));
  EXPECT_THAT(result_of(replace_first_copy(yaml, "      mass: 7", "\tmass: 7")), HasSubstr("tab"));
  EXPECT_THAT(result_of(yaml + "---\n" + yaml), HasSubstr("second YAML document"));
  EXPECT_THAT(result_of(replace_first_copy(yaml, "0.6", "0,6")), HasSubstr("not \"0,6\""));
  EXPECT_THAT(result_of(replace_all_copy(yaml, "\n", "\r")), HasSubstr("bare CR"));
  EXPECT_THAT(result_of(replace_first_copy(yaml, "mass: 7", "mass:\u00A07")),
              HasSubstr("no-break"));
  EXPECT_THAT(result_of("```yaml\n" + yaml + "```\n"), HasSubstr("Markdown"));
  EXPECT_THAT(result_of(""), HasSubstr("empty"));
}

TEST(OrdinaryFiles, AValueThatIsGluedToItsKeyIsNamedAsTheCause) {
  for (const std::string entity : {"    pose:[1, 1, 0]\n    physics: {mass: 2}\n",
                                   "    physics:\n      mass:2\n      inertia: 3\n",
                                   "    physics:\n      inertia: 3\n      mass:2\n  b: {}\n",
                                   "    {physics: {mass: 2}, pose:[1, 1, 0]}\n"}) {
    EXPECT_THAT(result_of("scene: {size: [4, 4]}\nentities:\n  a:\n" + entity),
                HasSubstr("a space is missing after the colon"))
        << entity;
  }
}

}  // namespace
}  // namespace fx2dio::testing
