#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "lint/checked_file.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

using Json = nlohmann::json;

std::string schema_problems(const std::filesystem::path& report) {
  static const std::string schema =
      read_text(project_path("schemas/conversion-report.schema.json"));
  Reporter reporter;
  Diagnostics problems;
  linting::read_checked(report, schema, reporter, problems);
  return places_of(problems);
}

TEST(Report, TellsGameCodeWhereEverythingWent) {
  const Scratch scratch;
  ASSERT_EQ(scratch
                .run("fx2d-convert $PROJECT/corpus/samples/crates.json out.yml --effort 0 "
                     "--offset 15,4 --size 40,30 --report report.json")
                .status,
            0);
  const Json report = Json::parse(scratch.read("report.json"));
  const Scene scene = scene_from(scratch.read("out.yml"));
  EXPECT_EQ(report["offset"], Json::parse("[15, 4]"));
  EXPECT_EQ(scene.walls, (Vec2{40, 30}));

  // The upper crate of the stack stands at (4, 1.53) in the source.
  const Json& crate = report["bodies"][3];
  EXPECT_EQ(crate["source"], 3);
  EXPECT_EQ(crate["properties"],
            Json::parse(R"([{"name": "points", "type": "int", "value": 25}])"));
  const auto body =
      std::ranges::find(scene.bodies, crate["entities"][0].get<std::string>(), &Body::name);
  ASSERT_NE(body, scene.bodies.end());
  EXPECT_LT(distance(body->pose.position, {19, 5.53}), 1e-5);
  EXPECT_EQ(schema_problems(scratch.path() / "report.json"), "");
}

TEST(Report, OfAFolderHoldsEachLevelAndEachFailure) {
  const Scratch scratch;
  scratch.write("levels/bad.yml", "scene: {size: [1], gravity: [0, 0]}\n");
  scratch.write("levels/good.json", read_text(project_path("tests/data/every_key.json")));
  EXPECT_EQ(
      scratch.run("fx2d-convert levels --out-dir out --to fx2d --effort 0 --report r.json").status,
      1);
  const Json report = Json::parse(scratch.read("r.json"));
  EXPECT_EQ(report["files"][0]["written"], false);
  EXPECT_EQ(report["files"][1]["output"], "out/good.yml");
  EXPECT_EQ(report["diagnostics"][0], Json::parse(R"({"file": "levels/bad.yml", "line": 1,
      "column": 15, "severity": "error", "code": "wrong-type",
      "message": "\"size\" must be a list of 2 numbers, not a list of 1"})"));
  EXPECT_EQ(schema_problems(scratch.path() / "r.json"), "");
}

TEST(Report, OfTheFirstVersionStillMeetsTheSchema) {
  EXPECT_EQ(schema_problems(project_path("tests/data/conversion-report-1.json")), "");
}

}  // namespace
}  // namespace fx2dio::testing
