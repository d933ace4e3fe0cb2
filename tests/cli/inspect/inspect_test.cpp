#include <gtest/gtest.h>

#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

class Inspect : public ::testing::Test {
 protected:
  RunResult run(const std::string& arguments) const {
    return scratch.run("ln -sfn $PROJECT/corpus corpus; fx2d-inspect " + arguments);
  }
  std::string why(const std::string& level, const std::string& names) const {
    return run(level + " --why " + names).out;
  }

  const std::string yard = "corpus/demi/demi.project.json";
  Scratch scratch;
};

TEST_F(Inspect, SummarisesAnyFormat) {
  const std::string summary = run(yard).out;
  EXPECT_NE(summary.find("bodies       7 (2 dynamic, 5 static)\n"), std::string::npos) << summary;
  EXPECT_NE(summary.find("layers       goal, player and wall\n"), std::string::npos);
  EXPECT_TRUE(run("corpus/samples/lift.yml").out.starts_with("format       fx2d"));
  EXPECT_TRUE(run("- < corpus/rayon/still_life.yaml").out.starts_with("format       rayon"));
}

TEST_F(Inspect, PrintsTheManualsWorkedExample) {
  EXPECT_TRUE(run("corpus/layers/arcade.layers.json --layers")
                  .out.starts_with("layer   bit  mask  enemy  pickup  player  world\n"
                                   "enemy   1    12    .      .       x       x\n"
                                   "pickup  2    4     .      .       x       .\n"
                                   "player  4    11    x      x       .       x\n"
                                   "world   8    5     x      .       x       .\n"));
}

TEST_F(Inspect, KeepsTheDeclaredLayersWhenAColliderStandsOutsideThem) {
  const RunResult result = scratch.run(
      "cp -r $PROJECT/corpus/demi . && sed -i 's/\"goal\"/\"gaol\"/' demi/scenes/* && "
      "fx2d-inspect demi/demi.project.json --layers");
  EXPECT_NE(result.out.find("goal    1    2     .     x       .\n"), std::string::npos)
      << result.out;
  EXPECT_NE(result.out.find("On no layer: exit"), std::string::npos);
}

TEST_F(Inspect, DoesNotMissALayerOnCollidersThatOnlyGiveMass) {
  const RunResult result = scratch.run(
      "fx2d-convert $PROJECT/corpus/samples/cart.json demi.project.json && "
      "grep -q '\"category_bits\": 0' scenes/* && fx2d-inspect demi.project.json --layers");
  EXPECT_NE(result.out.find("x collide"), std::string::npos) << result.out;
  EXPECT_EQ(result.out.find("On no layer"), std::string::npos) << result.out;
}

TEST_F(Inspect, SaysWhyInOneSentence) {
  EXPECT_EQ(why(yard, "player porch/lamp"),
            "body \"player\" and body \"porch/lamp\" do not collide, because layer \"player\" does "
            "not list itself.\n");
  EXPECT_TRUE(why(yard, "player 6").ends_with("layers \"player\" and \"wall\" list each other.\n"));
  EXPECT_TRUE(why(yard, "player exit").ends_with(", but body \"exit\" is a sensor.\n"));
  EXPECT_TRUE(why(yard, "exit 6").ends_with("because neither is dynamic.\n"));
  EXPECT_TRUE(why(yard, "player porch/hook").ends_with("has no collider.\n"));
  EXPECT_TRUE(why("corpus/samples/cart.json", "cart 2").ends_with("keeps them apart.\n"));
  scratch.write("m.layers.json", R"({"a": ["b"], "b": []})");
  EXPECT_TRUE(
      why("m.layers.json", "b a").ends_with("lists \"b\", but \"b\" does not list \"a\".\n"));
}

TEST_F(Inspect, NamesTheMaskOrGroupThatDecides) {
  const std::string body = R"({"type": 2, "fixture": [{"circle": {"radius": 1}, )";
  scratch.write("l.json", R"({"gravity": 0, "body": [)" + body + R"("filter-maskBits": 2}]}, )" +
                              body + R"("filter-groupIndex": -3}]}, )" + body +
                              R"("filter-groupIndex": -3}]}]})");
  EXPECT_TRUE(why("l.json", "1 0")
                  .ends_with("mask 0x0002 of body 0 lacks the category 0x0001 of body 1.\n"));
  EXPECT_TRUE(why("l.json", "1 2").ends_with("in group -3, whose members never collide.\n"));
}

TEST_F(Inspect, RefusesUnknownAndAmbiguousNames) {
  const RunResult unknown = run("--why playre exit " + yard);
  EXPECT_EQ(unknown.status, 2);
  EXPECT_NE(unknown.err.find("did you mean \"player\""), std::string::npos);
  EXPECT_NE(run("corpus/samples/cart.json --why cart wheel").err.find("#2 and #3"),
            std::string::npos);
  EXPECT_EQ(run(yard + " --why player").status, 2);
}

TEST_F(Inspect, DrawsLayersJointsAndCentres) {
  const std::string svg = run(yard + " --svg -").out;
  for (const char* part :
       {"<title>revolute joint", "class=\"mass\"", ">wall</text>", " sensor\""}) {
    EXPECT_NE(svg.find(part), std::string::npos) << part;
  }
}

TEST_F(Inspect, APictureHasStandardOutputToItself) {
  const RunResult result = run(yard + " --svg - --bodies");
  EXPECT_EQ(result.out, run(yard + " --svg -").out);
  EXPECT_NE(result.err.find("player"), std::string::npos);
}

TEST_F(Inspect, NamesStayTextAndTheLevelStaysWhole) {
  const std::string level = R"({"gravity": 0, "body": [{"name": "<b>&\u001b[2J"}]})";
  scratch.write("l.json", level);
  EXPECT_NE(run("l.json --svg -").out.find("&lt;b&gt;&amp;\\u001"), std::string::npos);
  EXPECT_EQ(run("l.json --bodies").out.find('\x1b'), std::string::npos);
  EXPECT_EQ(run("l.json --svg ./l.json").status, 2);
  EXPECT_EQ(scratch.read("l.json"), level);
}

}  // namespace
}  // namespace fx2dio::testing
