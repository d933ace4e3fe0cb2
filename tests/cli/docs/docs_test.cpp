#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
  std::vector<std::string> all;
  for (const fs::path& page : project_files("", ".md")) all.push_back(page.filename());
  for (const auto& entry : fs::recursive_directory_iterator(project_path("docs"))) {
    if (entry.path().extension() != ".md") continue;
    all.push_back(entry.path().lexically_relative(project_path("")));
  }
  std::sort(all.begin(), all.end());
  return all;
}

/// The text of each block that is fenced with this language.
std::vector<std::string> blocks_of(const std::string& page, const std::string& language) {
  std::vector<std::string> blocks;
  std::istringstream lines(read_text(project_path(page)));
  for (std::string line; std::getline(lines, line);) {
    if (line != "```" + language) continue;
    std::string& block = blocks.emplace_back();
    while (std::getline(lines, line) && line != "```") block += line + '\n';
  }
  return blocks;
}

class Page : public ::testing::TestWithParam<std::string> {};

TEST_P(Page, CommandsSucceed) {
  const Scratch scratch;
  fs::copy(project_path("corpus"), scratch.path() / "corpus", fs::copy_options::recursive);
  for (const std::string& block : blocks_of(GetParam(), "sh")) {
    const RunResult result = scratch.run("set -e\n" + block);
    EXPECT_EQ(result.status, 0) << block << result.out << result.err;
  }
}

TEST_P(Page, LinksLeadSomewhere) {
  const fs::path page = project_path(GetParam());
  const std::string text = read_text(page);
  for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
    const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
    if (target.find("://") != std::string::npos) continue;
    EXPECT_TRUE(fs::exists(page.parent_path() / target)) << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, ::testing::ValuesIn(pages()), [](const auto& page) {
  std::string name = page.param;
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
});

TEST(Docs, TheApiPageQuotesTheCompiledExample) {
  const std::string example = read_text(project_path("examples/port_level.cpp"));
  const std::vector<std::string> blocks = blocks_of("docs/api.md", "cpp");
  ASSERT_FALSE(blocks.empty());
  std::istringstream lines(blocks.front());
  for (std::string line; std::getline(lines, line);) {
    EXPECT_NE(example.find(line), std::string::npos) << line;
  }
}

}  // namespace
}  // namespace fx2dio::testing
