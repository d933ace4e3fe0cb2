#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "fx2dio/lint.hpp"
#include "support/files.hpp"

// corpus/rules/README.md has the convention.
namespace fx2dio {
namespace {

namespace fs = std::filesystem;
using testing::project_path;
using testing::read_text;

std::set<fs::path> entries_of(const fs::path& folder, std::string_view start = "") {
  std::set<fs::path> entries;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(start)) entries.insert(entry.path());
  }
  return entries;
}

void add_files(const fs::path& path, std::vector<fs::path>& files) {
  if (!fs::is_directory(path)) return files.push_back(path);
  for (const fs::path& entry : entries_of(path)) add_files(entry, files);
}

/// A folder may hold files that are no levels, and a project repeats the findings of its scenes.
std::string findings_in(const fs::path& folder, std::string_view start) {
  std::string lines;
  std::set<std::string> seen;
  for (const fs::path& entry : entries_of(folder, start)) {
    std::vector<fs::path> files;
    add_files(entry, files);
    for (const fs::path& file : files) {
      const Linted linted = lint(file);
      if (file != entry && linted.status == LoadStatus::unrecognised) continue;
      for (const LintFinding& finding : linted.findings) {
        const Diagnostic& each = finding.diagnostic;
        const fs::path name = fs::path(each.position.file).lexically_normal();
        const std::string line = fmt::format(
            "{}:{}:{}: {} {}\n", name.lexically_relative(folder).string(), each.position.line,
            each.position.column, name_of(each.severity), each.code->name);
        if (seen.insert(line + each.message).second) lines += line;
      }
    }
  }
  return lines;
}

std::vector<std::string> rule_names() {
  std::vector<std::string> names;
  for (const fs::path& entry : entries_of(project_path("corpus/rules"))) {
    if (fs::is_directory(entry)) names.push_back(entry.filename());
  }
  return names;
}

class Rule : public ::testing::TestWithParam<std::string> {
 protected:
  static fs::path folder() { return project_path("corpus/rules") / GetParam(); }
};

TEST_P(Rule, IsFoundAtItsLineAndColumn) {
  const std::string expected = read_text(folder() / "expected.txt");
  EXPECT_NE(expected.find(" " + GetParam() + "\n"), std::string::npos);
  EXPECT_EQ(findings_in(folder(), "faulty"), expected);
}

TEST_P(Rule, LeavesItsCleanSceneAlone) {
  EXPECT_FALSE(entries_of(folder(), "clean").empty());
  EXPECT_EQ(findings_in(folder(), "clean"), "");
}

INSTANTIATE_TEST_SUITE_P(Corpus, Rule, ::testing::ValuesIn(rule_names()), [](const auto& rule) {
  std::string name = rule.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Corpus, FixesGiveTheFixedScenes) {
  int count = 0;
  for (const std::string& rule : rule_names()) {
    for (const fs::path& fixed : entries_of(project_path("corpus/rules") / rule, "fixed")) {
      const std::string name = fixed.filename().string().replace(0, 5, "faulty");
      const Linted linted = lint(fixed.parent_path() / name, {.fix = true});
      EXPECT_EQ(linted.fixed_text, read_text(fixed)) << fixed;
      EXPECT_TRUE(linted.findings.empty()) << fixed;
      ++count;
    }
  }
  EXPECT_GE(count, 8);
}

TEST(Corpus, HasScenesForEveryCodeOfTheLinter) {
#define FX2DIO_CODE(identifier, name, ...) name,
  const std::vector<std::string> codes{
#include "diagnostics/codes/lint.def"
  };
  for (const std::string& code : codes) {
    EXPECT_TRUE(fs::is_directory(project_path("corpus/rules") / code)) << code;
  }
}

}  // namespace
}  // namespace fx2dio
