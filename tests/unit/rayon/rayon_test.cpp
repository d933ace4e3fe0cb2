#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "fx2dio/convert.hpp"
#include "fx2dio/lint.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

std::string scene_with(std::string_view object) {
  return fmt::format("materials:\n  - {{ name: m }}\ngeometry:\n  - {{ material: m, {} }}\n",
                     object);
}

Shape slice_of(const Scene& scene) {
  const Body& body = scene.bodies.at(0);
  return transformed(body.colliders.at(0).shape, body.pose);
}

std::size_t count_in(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(RayonRead, SlicesSpheresAndFaces) {
  EXPECT_EQ(slice_of(scene_from(scene_with("type: sphere, center: [1, 2, 3], radius: 5"))),
            Shape(Circle{{1, 2}, 4}));
  EXPECT_EQ(slice_of(scene_from(
                scene_with("type: triangle, v0: [0, 0, -1], v1: [4, 0, 1], v2: [0, 2, 1]"))),
            Shape(Edge{{2, 0}, {0, 1}}));
  EXPECT_EQ(
      area_of(slice_of(scene_from(scene_with("type: rectangle, u: [2, 0, 0], v: [0, 3, 0]")))), 6);
}

TEST(RayonRead, ReportsWhatThePlaneMisses) {
  const Loaded loaded = load(project_path("corpus/rayon/still_life.yaml"));
  EXPECT_EQ(loaded.scene.bodies.size(), 2U);
  EXPECT_EQ(places_of(loaded.diagnostics), "13:5 rayon-not-sliced");
}

TEST(RayonRead, TakesTheManualsNamesAndSaysThatTheLoaderDoesNot) {
  const Loaded loaded = load_text(
      scene_with("type: rectangle, position: [1, 0, -1], u_vec: [2, 0, 0], v_vec: [0, 0, 2]"),
      "in");
  EXPECT_EQ(bounds_of(slice_of(loaded.scene)).upper, (Vec2{3, 0}));
  ASSERT_EQ(loaded.diagnostics.size(), 3U);
  EXPECT_EQ(loaded.diagnostics[0].message,
            R"(RayON's loader ignores "position", which is in its manual; it reads "corner")");
}

TEST(RayonRead, SlicesMeshesThroughOrBetweenTheirVertices) {
  const Scratch scratch;
  scratch.write("octahedron.obj",
                "v 1 0 0\r\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\nvn 0 0 1\n"
                "f 1//1 2//1 5//1\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 -1\nf 3 2 6\nf 4 3 6\nf 1 4 6");
  for (const auto& [z, area] : {std::pair{0.0, 4.0}, {0.5, 1.0}}) {
    const Loaded loaded = load(scratch.write(
        "s.yaml",
        scene_with(fmt::format(
            "type: obj, file: octahedron.obj, scale: [2, 1, 1], position: [0, 0, {}]", z))));
    EXPECT_NEAR(area_of(slice_of(loaded.scene)), area, 1e-9);
  }
}

TEST(RayonRead, RefusesMeshesWhoseSlicesMultiply) {
  const Scratch scratch;
  std::string mesh = "v 0 0 -1\nv 1 0 1\nv 0 1 1\n";
  for (int i = 0; i < 1000; ++i) mesh += "f 1 2 3\n";
  scratch.write("m.obj", mesh);
  std::string scene = scene_with("type: sphere");
  for (int i = 0; i < 900; ++i) scene += "  - { material: m, type: obj, file: m.obj }\n";
  EXPECT_EQ(load(scratch.write("s.yaml", scene)).diagnostics.at(0).code->name, "limit-exceeded");
}

TEST(RayonRead, ABadMeshIsNotQuoted) {
  const Scratch scratch;
  scratch.write("bad.obj", "v 0 0 0\nf 1 2 secret\n");
  const Loaded loaded = load(scratch.write("s.yaml", scene_with("type: obj, file: bad.obj")));
  ASSERT_EQ(places_of(loaded.diagnostics), "4:37 rayon-bad-mesh");
  EXPECT_TRUE(loaded.diagnostics[0].message.starts_with("line 2 of"));
}

class RayonWrite : public ::testing::Test {
 protected:
  /// The scene's text, which must draw no warning.
  std::string write(const Scene& scene, double seconds = 0) {
    conversion = convert(scene, {.to = Format::rayon, .output = path, .at_seconds = seconds});
    EXPECT_TRUE(save(conversion.files).empty());
    for (const auto& finding : lint(path).findings) {
      EXPECT_EQ(finding.diagnostic.severity, Severity::note) << finding.diagnostic.message;
    }
    return conversion.files.at(0).text;
  }

  Scratch scratch;
  std::filesystem::path path = scratch.path() / "a #1, b.yaml";
  Conversion conversion;
};

TEST_F(RayonWrite, EverySampleIsLit) {
  for (const auto& sample : project_files("corpus/samples", "")) {
    EXPECT_EQ(count_in(write(load(sample).scene), "type: light"), 1U) << sample;
  }
}

TEST_F(RayonWrite, ALaterMomentShowsWhereABallHasFallen) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, Circle{{}, 0.5}, {{3, 10}});
  write(scene, 1);
  const Scene slice = load(path).scene;
  ASSERT_EQ(slice.bodies.size(), 1U);
  EXPECT_NEAR(distance(slice.bodies[0].pose.position, {3, 10 - earth_gravity / 2}), 0, 0.1);
}

TEST_F(RayonWrite, ALargeColourfulSceneStaysWithinTheLimitsAndLosesNothing) {
  Scene scene = empty_scene(Method::impulse);
  for (int i = 0; i < 1500; ++i) {
    const Shape shape = i % 5 == 0 ? Shape(box(1, 1)) : Circle{{}, 0.5};
    const auto byte = [&](int step) { return static_cast<std::uint8_t>(i * step); };
    scene.bodies[add_dynamic(scene, shape, {{2.0 * (i % 40), 0.05 * i}})].visuals = {
        {.shape = shape, .fill = Color{byte(1), byte(7), byte(31)}}};
  }
  const std::string text = write(scene);
  EXPECT_LE(count_in(text, "- { name"), 100U);
  EXPECT_LE(count_in(text, "- { type"), 1000U);
  std::size_t shapes = 0;
  for (const Body& body : load(path).scene.bodies) shapes += body.colliders.size();
  EXPECT_EQ(shapes, 1500U);
  EXPECT_FALSE(convert(scene, {.to = Format::rayon, .output = "-"}));
}

}  // namespace
}  // namespace fx2dio::testing
