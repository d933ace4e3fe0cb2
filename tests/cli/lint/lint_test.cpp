#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

using Json = nlohmann::json;

constexpr std::string_view head = "# fx2d: reading=engine\nscene: {size: [12, 8]}\nentities:\n";

class Lint : public ::testing::Test {
 protected:
  void level(const std::string& name, const std::string& entities) const {
    scratch.write(name, std::string(head) + entities + "\n");
  }
  RunResult lint(const std::string& arguments) const {
    return scratch.run("fx2d-lint " + arguments);
  }
  /// Each finding as "file:line severity code;".
  std::string found(const std::string& arguments) const {
    const Json report = Json::parse(lint("--format json " + arguments).out);
    std::string text;
    for (const Json& each : report.at("diagnostics")) {
      text += each["file"].get<std::string>() + ":" + each["line"].dump() + " " +
              each["severity"].get<std::string>() + " " + each["code"].get<std::string>() + ";";
    }
    return text;
  }

  Scratch scratch;
};

TEST_F(Lint, PrintsThePlaceTheCureAndAResult) {
  level("a.yml", "  ball: {physics: {mas: 2}}");
  const RunResult result = lint("a.yml");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, R"(a.yml:4:20: error: unknown key "mas"; did you mean "mass"? [unknown-key]
     4 | ball: {physics: {mas: 2}}
       |                  ^
  help: correct its spelling or remove it
checked 1 file: 1 error; --fix would mend 1
)");
}

TEST_F(Lint, ExitsByWhatItFound) {
  level("clean.yml", "  ball: {}");
  level("warned.yml", "  ball: {pose: [-1, 1, 0]}");
  EXPECT_EQ(lint("clean.yml --strict").status, 0);
  EXPECT_EQ(lint("warned.yml").status, 0);
  EXPECT_EQ(lint("- --strict < warned.yml").status, 1);
  EXPECT_EQ(lint("clean.yml absent.yml").status, 2);
  EXPECT_EQ(lint("").status, 2);
  EXPECT_EQ(lint("- --fix < clean.yml").status, 2);
}

TEST_F(Lint, SkipsAFoldersOtherFilesButNotItsBrokenLevels) {
  level("game/b.yml", "  ball: {tag: 1}");
  level("game/a/broken.yml", "  ball: {pose: [1, 1");
  scratch.write("game/package.json", R"({"name": "game"})");
  scratch.write("game/tsconfig.json", R"({"strict": true,})");
  EXPECT_EQ(found("game"),
            "game/a/broken.yml:5 error syntax-error;game/b.yml:4 warning unknown-key;");
  EXPECT_EQ(lint("game/package.json").status, 1);
  EXPECT_EQ(lint("--skip-unrelated game/package.json game/tsconfig.json").status, 0);
}

TEST_F(Lint, AFolderWithoutLevelsFails) {
  scratch.write("game/package.json", R"({"name": "game"})");
  const RunResult result = lint("game");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "no level was found\n");
  EXPECT_EQ(lint("--skip-unrelated game").status, 0);
}

TEST_F(Lint, FixesInPlaceAndOnlyWhenAsked) {
  level("a.yml", "  ball: {physics: {mas: 2}}  # mine");
  const std::string before = scratch.read("a.yml");
  lint("a.yml");
  EXPECT_EQ(scratch.read("a.yml"), before);
  EXPECT_EQ(lint("a.yml --fix").status, 0);
  EXPECT_EQ(scratch.read("a.yml"), std::string(head) + "  ball: {physics: {mass: 2}}  # mine\n");
}

TEST_F(Lint, FollowsTheNearestConfiguration) {
  const std::string entities = "  ball: {pose: [-1, 1, 0]}\n  spawn_1: {pose: [-1, 1, 0], tag: 1}";
  level("game/levels/a.yml", entities);
  level("game/old/deep/b.yml", entities);
  scratch.write("game/.fx2d-lint.yml", R"(version: 1
rules: {outside-walls: error}
overrides:
  - {objects: [spawn_*], codes: [outside-walls], severity: note}
  - {paths: [old/], severity: ignore}
)");
  EXPECT_EQ(found("game"),
            "game/levels/a.yml:4 error outside-walls;game/levels/a.yml:5 note outside-walls;"
            "game/levels/a.yml:5 warning unknown-key;");
  EXPECT_EQ(scratch.run("cd game/old/deep && fx2d-lint --strict b.yml").status, 0);
  EXPECT_EQ(lint("game/old --strict --no-config").status, 1);
  EXPECT_EQ(lint("game/levels --no-config").status, 0);
}

TEST_F(Lint, TakesTheReadingAndTheAssetRootFromItsConfiguration) {
  scratch.write("a.yml", "scene: {size: [9, 9], background: sky.png}\n");
  scratch.write("art/sky.png", "");
  scratch.write("other.yml", "reading: 0.1\nasset_root: art\n");
  EXPECT_EQ(found("a.yml"), "a.yml:1 warning ambiguous-reading;a.yml:1 warning missing-texture;");
  EXPECT_EQ(found("a.yml --config other.yml"), "");
}

TEST_F(Lint, MissesAnImageOnlyBesideOneThatIsThere) {
  scratch.write("a.json", R"({"gravity": 0, "body": [], "image": [{"file": "a.png"},
                              {"file": "b.png"}, {"file": "b.png"}]})");
  EXPECT_EQ(found("a.json"), "");
  scratch.write("a.png", "");
  EXPECT_EQ(found("a.json"), "a.json:2 warning missing-texture;");
}

TEST_F(Lint, RefusesAConfigurationWithASlip) {
  level("a.yml", "  ball: {}");
  for (const char* text : {"rules: {deep-overlpa: error}", "rule: {}", "version: 2",
                           "rules: {deep-overlap: fatal}", "overrides: [{paths: [a.yml]}]"}) {
    scratch.write(".fx2d-lint.yml", text);
    const RunResult result = lint("a.yml");
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_TRUE(result.err.starts_with(".fx2d-lint.yml:1:")) << result.err;
  }
}

TEST_F(Lint, TakesAConfigurationThatIsAllComments) {
  level("a.yml", "  ball: {}");
  scratch.write(".fx2d-lint.yml", "# rules: {no-effect: ignore}\n");
  EXPECT_EQ(lint("a.yml").status, 0);
}

TEST_F(Lint, ABaselineSurvivesMovesAndLetsThroughNothingNewOrWorse) {
  level("game/a.yml", "  ball: {pose: [-1, 1, 0], tag: 1}");
  ASSERT_EQ(lint("game --write-baseline accepted.json").status, 0);
  level("game/a.yml", "  first: {}\n\n  ball:\n    tag: 2\n    pose: [-0.5, 1, 0]");
  EXPECT_EQ(scratch.run("cd game && fx2d-lint --strict a.yml --baseline ../accepted.json").status,
            0);
  level("game/a.yml", "  ball: {pose: [-2, 1, 0], team: 1}\n  other: {tag: 1}");
  EXPECT_EQ(found("game --baseline accepted.json"),
            "game/a.yml:4 warning outside-walls;game/a.yml:4 warning unknown-key;"
            "game/a.yml:5 warning unknown-key;");
  level("game/a.yml", "  ball: {tag: 1}");
  scratch.write(".fx2d-lint.yml", "rules: {unknown-key: error}");
  EXPECT_EQ(lint("game --baseline accepted.json").status, 1);
}

TEST_F(Lint, BaselinesAndOverridesHoldInACheckoutThatIsReachedByALink) {
  level("real/game/a.yml", "  ball: {tag: 1}");
  level("elsewhere/b.yml", "  ball: {tag: 1}");
  scratch.write("real/lint.yml", "overrides: [{paths: [game, more], severity: ignore}]");
  ASSERT_EQ(scratch
                .run("ln -s real link && cd link && mkdir ci && ln -s ../elsewhere more && "
                     "fx2d-lint game more --write-baseline ci/accepted.json")
                .status,
            0);
  EXPECT_NE(scratch.read("real/ci/accepted.json").find("../more/b.yml"), std::string::npos);
  for (const std::string arguments :
       {"$PWD/game $PWD/more --baseline ci/accepted.json", "$PWD/game $PWD/more --config lint.yml",
        "game more --baseline $PWD/ci/accepted.json", "game more --config $PWD/lint.yml"}) {
    EXPECT_EQ(scratch.run("cd link && fx2d-lint --strict " + arguments).status, 0) << arguments;
  }
}

TEST_F(Lint, WritingABaselineKeepsOtherFilesEntriesAndForeignFiles) {
  level("a.yml", "  ball: {tag: 1}");
  level("b.yml", "  ball: {tag: 1}");
  lint("a.yml b.yml --write-baseline accepted.json");
  level("a.yml", "  ball: {}");
  lint("a.yml --write-baseline accepted.json");
  level("a.yml", "  ball: {tag: 1}");
  EXPECT_EQ(found("a.yml b.yml --baseline accepted.json"), "a.yml:4 warning unknown-key;");

  const std::string before = scratch.read("b.yml");
  EXPECT_EQ(lint("a.yml --write-baseline b.yml").status, 2);
  EXPECT_EQ(scratch.read("b.yml"), before);
  EXPECT_EQ(lint("a.yml --baseline absent.json").status, 2);
}

TEST_F(Lint, ABaselineKnowsAFileWhoseNameIsNotUtf8) {
  level("game/caf\xE9.yml", "  ball: {tag: 1}");
  ASSERT_EQ(lint("game --write-baseline accepted.json").status, 0);
  EXPECT_EQ(found("game --baseline accepted.json"), "");
}

TEST_F(Lint, TwoStarsInAPathStandForAnyFoldersOrNone) {
  for (const char* name : {"game/a.yml", "game/x/y/a.yml", "game/data.yml"})
    level(name, "  ball: {tag: 1}");
  scratch.write(".fx2d-lint.yml", R"(overrides: [{paths: ["game/**/a.yml"], severity: ignore}])");
  EXPECT_EQ(found("game"), "game/data.yml:4 warning unknown-key;");
}

TEST_F(Lint, ReadsABaselineOfVersion1) {
  level("a.yml", "  ball: {pose: [-1, 1, 0]}");
  scratch.write("accepted.json", R"({"version": 1, "accepted": [{"file": "a.yml",
    "code": "outside-walls", "object": "ball", "place": "entities.ball.pose",
    "severity": "warning", "size": 1}]})");
  EXPECT_EQ(lint("a.yml --strict --baseline accepted.json").out,
            "checked 1 file: no findings; 1 in the baseline\n");
}

TEST_F(Lint, AnnotationsKeepTheUsersTextAsText) {
  level("a,b:c.yml", R"(  ball: {"50%\n::error::x": 1})");
  EXPECT_EQ(lint("./a,b:c.yml --format github").out,
            R"(::warning file=a%2Cb%3Ac.yml,line=4,col=10,title=unknown-key::unknown key )"
            R"("50%25\n::error::x"%0Acorrect its spelling or remove it)"
            "\nchecked 1 file: 1 warning\n");
}

TEST_F(Lint, SarifHasThePlaceTheRuleAndTheFix) {
  level("my level.yml", "  ball: {physics: {mas: 2}}");
  const Json run = Json::parse(lint("'my level.yml' --format sarif").out).at("runs").at(0);
  const Json& result = run.at("results").at(0);
  EXPECT_EQ(run["tool"]["driver"]["rules"][result["ruleIndex"].get<int>()]["id"], "unknown-key");
  EXPECT_EQ(result["level"], "error");
  EXPECT_EQ(result["locations"][0]["physicalLocation"], Json::parse(R"({
    "artifactLocation": {"uri": "my%20level.yml"}, "region": {"startLine": 4, "startColumn": 20}})"));
  const Json& fix = result["fixes"][0]["artifactChanges"][0]["replacements"][0];
  const Json& region = fix["deletedRegion"];
  EXPECT_EQ(scratch.read("my level.yml").substr(region["byteOffset"], region["byteLength"]), "mas");
  EXPECT_EQ(fix["insertedContent"]["text"], "mass");
}

TEST_F(Lint, ExplainsACode) {
  EXPECT_NE(lint("--explain hinge-limit").out.find("2,000 rad/s"), std::string::npos);
  const RunResult result = lint("--explain hinge-limt");
  EXPECT_EQ(result.status, 2);
  EXPECT_NE(result.err.find("did you mean \"hinge-limit\""), std::string::npos);
}

TEST_F(Lint, ThePageOfRulesIsCurrent) {
  EXPECT_TRUE(lint("--list-rules").out == read_text(project_path("docs/rules.md")))
      << "run: build/bin/fx2d-lint --list-rules > docs/rules.md";
}

}  // namespace
}  // namespace fx2dio::testing
