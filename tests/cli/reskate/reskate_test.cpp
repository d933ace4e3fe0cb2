#include "formats/reskate/reskate.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "cli/reskate/stand_in.hpp"
#include "formats/reskate/fit.hpp"
#include "fx2dio/convert.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lint/checked_file.hpp"
#include "support/files.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

class Reskate : public ::testing::Test {
 protected:
  Reskate() { scratch.write("game.lua", reskate_stand_in); }

  /// What the stand-in prints for the plugin of these bodies.
  std::string play(const Scene& scene, const std::string& arguments = "1 8") const {
    save(convert(scene, {.to = Format::reskate, .output = scratch.path() / "main.luau"}).files);
    const RunResult result = scratch.run("lua5.4 game.lua " + arguments);
    return result.out + result.err;
  }

  static Scene boxes(int count) {
    Scene scene = empty_scene(Method::impulse);
    for (int i = 0; i < count; ++i) add_dynamic(scene, box(2, 1), {{3.0 * i, 1}, 0.4 * i});
    return scene;
  }

  static std::string error_of(const Scene& scene, std::vector<std::string> bodies = {}) {
    const Conversion conversion =
        convert(scene, {.to = Format::reskate, .bodies = std::move(bodies)});
    return conversion ? "" : conversion.diagnostics.back().message;
  }

  Scratch scratch;
};

TEST_F(Reskate, TheCommandWritesAPluginThatWaitsRetriesAndMakesEachBodyOnce) {
  const RunResult result = scratch.run(
      "fx2d-convert $PROJECT/corpus/layers/arcade.json main.luau --body player --body 2 "
      "--offset 10,0 && lua5.4 game.lua 3 8");
  EXPECT_EQ(result.out,
            "waiting: native body producer setup pending; call prepare again explicitly\n"
            "made 10 kg at 7, 1\nmade 1.96 kg at 10.5, 1.5\n")
      << result.err;
  EXPECT_EQ(scratch.read("reskate-plugin.json"),
            "{\n  \"api\": 1,\n  \"entry\": \"main.luau\",\n  \"permissions\": "
            "[\"world.physics\"]\n}\n");
}

TEST_F(Reskate, EachLevelOfAFolderGetsAPluginFolder) {
  const RunResult result =
      scratch.run("fx2d-convert $PROJECT/corpus/samples --out-dir out --to reskate");
  ASSERT_EQ(result.status, 0) << result.err;
  for (const std::string level : {"cart", "lift"}) {
    EXPECT_NE(scratch.read("out/" + level + "/reskate-plugin.json").find(level + ".luau"),
              std::string::npos);
    EXPECT_NE(scratch.read(fmt::format("out/{0}/{0}.luau", level)), "");
  }
}

TEST_F(Reskate, EightBodiesAreMade) {
  const std::string log = play(boxes(8));
  EXPECT_EQ(std::ranges::count(log, '\n'), 8) << log;
  EXPECT_TRUE(log.ends_with("made 2 kg at 21, 1\n")) << log;
}

TEST_F(Reskate, ARefusalIsLoggedOnceWithTheNameAsText) {
  Scene scene = boxes(3);
  scene.bodies[1].name = "\"]] é\n1\\";
  EXPECT_EQ(play(scene, "1 1"),
            "made 2 kg at 0, 1\n"
            "could not make \"]] é\n1\\: the eight retained body slots are exhausted\n");
}

TEST_F(Reskate, TheStandInRefusesWhatTheManualDoes) {
  play(boxes(1));
  EXPECT_NE(scratch.run("sed -i 's/mass = 2/mass = 0.5/' main.luau; lua5.4 game.lua 1 8").status,
            0);
}

TEST_F(Reskate, TheManifestMeetsItsSchema) {
  play(boxes(1));
  Reporter reporter;
  Diagnostics problems;
  EXPECT_TRUE(linting::read_checked(scratch.path() / "reskate-plugin.json",
                                    read_text(project_path("schemas/reskate-plugin.schema.json")),
                                    reporter, problems));
}

TEST_F(Reskate, AnotherManifestIsKept) {
  scratch.write("reskate-plugin.json", "mine");
  play(boxes(1));
  EXPECT_EQ(scratch.read("reskate-plugin.json"), "mine");
}

TEST_F(Reskate, WhatDoesNotFitIsAnError) {
  EXPECT_EQ(error_of(boxes(9)), "ReSkate takes 1 to 8 moving bodies, and body 8 is the ninth of 9");
  EXPECT_EQ(error_of(boxes(9), {"8"}), "");
  EXPECT_EQ(error_of(boxes(0)), "ReSkate takes 1 to 8 moving bodies, and the scene has none");
  EXPECT_EQ(error_of(boxes(1), {"cart"}), "no body is named \"cart\"");
  Scene light = boxes(1);
  light.bodies[0].mass.mass = 0.25;
  EXPECT_EQ(error_of(light), "body 0 has a mass of 0.25 kg, and ReSkate takes 1 to 1000");
}

TEST(CapsuleFit, TheReportedErrorIsSmallAndAgreesWithAFinerCount) {
  const std::vector<std::vector<Shape>> bodies{
      {box(1, 1)},
      {box(4, 0.1)},
      {Polygon{{{0, 0}, {2, 0}, {0, 1}}}},
      {box(2, 0.5), Circle{{1, 0.3}, 0.5}, Capsule{{-1, 0}, {-1, 1}, 0.1}}};
  for (const std::vector<Shape>& shapes : bodies) {
    const reskate::Fit fit = reskate::fit_capsules(shapes);
    EXPECT_LE(fit.capsules.size(), reskate::max_capsules);
    Bounds bounds;
    for (const Shape& shape : shapes) bounds.include(bounds_of(shape).grown(0.1));
    double inside = 0;
    double differing = 0;
    constexpr int samples = 40'000;
    for (int i = 0; i < samples; ++i) {
      const Vec2 point = bounds.lower + Vec2{bounds.size().x * i / samples,
                                             bounds.size().y * std::fmod(i * std::numbers::phi, 1)};
      const auto holds = [&](const Shape& shape) { return signed_distance(shape, point) < 0; };
      const bool wanted = std::ranges::any_of(shapes, holds);
      inside += wanted ? 1 : 0;
      differing += wanted != std::ranges::any_of(fit.capsules, holds) ? 1 : 0;
    }
    EXPECT_NEAR(fit.area_error, differing / inside, 0.015);
    EXPECT_LT(differing / inside, 0.08);
  }
}

}  // namespace
}  // namespace fx2dio::testing
