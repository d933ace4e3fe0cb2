#include <gmock/gmock.h>
#include <unistd.h>

#include "sliding_crate.hpp"
#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Page : public ::testing::Test {
 protected:
  void SetUp() override {
    if (scratch.run("command -v chromium").status != 0) GTEST_SKIP() << "needs chromium on PATH";
  }

  /// Runs page_user.js in the page, and returns the lines that it wrote.
  std::string use(const std::string& page) const {
    const std::string script = read_text(project_path("tests/cli/verify/page_user.js"));
    scratch.write("used.html", scratch.read(page) + "<script>" + script + "</script>");
    const std::string dom =
        scratch
            .run(std::string(
                     "chromium --headless --disable-gpu --disable-quic --no-first-run "
                     "--disable-background-networking --disable-component-update --disable-sync "
                     "--user-data-dir=profile --window-size=1200,700 --dump-dom used.html") +
                 (geteuid() == 0 ? " --no-sandbox" : ""))
            .out;
    const std::size_t start = dom.rfind("<pre>");
    return start == std::string::npos ? "the script did not finish" : dom.substr(start);
  }

  Scratch scratch;
};

TEST_F(Page, PlaysScrubsZoomsAndJumpsToAFinding) {
  scratch.write("a.yml", sliding_crate("0.1"));
  scratch.write("b.yml", sliding_crate("0.2"));
  const std::string text = scratch.run("fx2d-verify a.yml b.yml --html page.html").out;
  const std::string time = text.substr(text.find("parts at ") + 9, 6);

  const std::string seen = use("page.html");
  for (const std::string line :
       {"verdict: different", "drawn: true", "scrub: true", "zoom: true", "layout: true",
        "run: true", "play: Pause", "plot: true", "jump: true"}) {
    EXPECT_THAT(seen, HasSubstr(line));
  }
  EXPECT_THAT(seen, HasSubstr("clock: " + time));
  EXPECT_THAT(scratch.read("page.html"), Not(HasSubstr("://")));
}

TEST_F(Page, ShowsOneRunWithoutAVerdict) {
  scratch.write("a.yml", sliding_crate("0.1"));
  ASSERT_EQ(scratch.run("fx2d-sim a.yml --html page.html").status, 0);
  const std::string seen = use("page.html");
  for (const std::string line : {"drawn: true", "scrub: true", "zoom: true", "plot: false"}) {
    EXPECT_THAT(seen, HasSubstr(line));
  }
}

TEST_F(Page, KeepsNamesAsText) {
  scratch.write("a.json", R"({"gravity": {"x": 0, "y": -10}, "body": [
      {"name": "</script><b id=\"made\">{x}<!--", "type": 2, "fixture": [{"circle": {"center": 0, "radius": 1}}]}]})");
  scratch.write("b.json", R"({"gravity": {"x": 0, "y": -10}, "body": []})");
  ASSERT_EQ(scratch.run("fx2d-verify a.json b.json --html page.html").status, 1);
  const std::string seen = use("page.html");
  EXPECT_THAT(seen, HasSubstr("bold: 0"));
  EXPECT_THAT(
      seen, HasSubstr("finding: body \"&lt;/script&gt;&lt;b id=\"made\"&gt;{x}&lt;!--\" is here"));
}

}  // namespace
}  // namespace fx2dio::testing
