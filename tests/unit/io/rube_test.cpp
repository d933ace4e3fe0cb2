#include <fmt/core.h>
#include <gtest/gtest.h>

#include "geometry/polygons.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

std::string level(std::string_view bodies, std::string_view rest = "") {
  return fmt::format("{{\"gravity\": 0, \"body\": [\n{}\n]{}}}", bodies, rest);
}
std::string with_fixture(std::string_view members) {
  return level(fmt::format("{{\"fixture\": [{{\n{}}}]}}", members));
}
std::string with_joints(std::string_view joints) {
  return level("{}, {}", fmt::format(", \"joint\": [\n{}]", joints));
}
std::string problems(std::string text) {
  return places_of(load_text(std::move(text), "level.json").diagnostics);
}
Shape shape_of(std::string_view members) {
  return scene_from(with_fixture(members)).bodies[0].colliders.at(0).shape;
}

TEST(Rube, AbsentKeysTakeTheLoadersDefaults) {
  const Scene scene = scene_from(level(R"({"type": 2, "fixture": [{"circle": {"radius": 3},
      "density": 5}]})",
                                       R"(, "image": [{}])"));
  const Body& body = scene.bodies[0];
  EXPECT_EQ(body.mass, (MassProperties{.mass = 1}));
  EXPECT_FALSE(body.awake);
  EXPECT_TRUE(body.active && body.allow_sleep);
  EXPECT_EQ(body.gravity_scale, 1);
  EXPECT_EQ(body.colliders[0].surface, Surface{});
  EXPECT_EQ(body.colliders[0].filter, (Filter{1, 65535, 0}));
  EXPECT_FALSE(scene.rules.allow_sleep || scene.rules.warm_starting || scene.rules.continuous);
  EXPECT_EQ(scene.images[0].body, no_index);
  EXPECT_EQ(scene.images[0].opacity, 0);
  EXPECT_EQ(scene.images[0].aspect_scale, 1);
}

TEST(Rube, InertiaIsGivenAboutTheOrigin) {
  const Scene scene = scene_from(read_text(project_path("tests/data/every_key.json")));
  EXPECT_EQ(scene.bodies[1].mass.inertia, 2.25 - 4 * (0.25 + 0.0625));
  EXPECT_EQ(problems(level(R"({"type": 2, "massData-center": {"x": 2}, "massData-I": 1})")),
            "2:56 inertia-too-small");
}

TEST(Rube, GearsCountOnlyOtherJointsAndMouseAnchorsAreInTheWorld) {
  const Scene scene = scene_from(read_text(project_path("tests/data/every_key.json")));
  EXPECT_EQ(std::get<Gear>(scene.joints.front().kind), (Gear{1, 2, -2}));
  EXPECT_LT(distance(to_world(scene.bodies[1].pose, scene.joints.back().anchor_b), {0.5, 3.25}),
            1e-12);
}

TEST(Rube, HexFloatsMixWithDecimals) {
  EXPECT_EQ(shape_of(R"("circle": {"center": {"x": "BF800000", "y": 2}, "radius": "3f000000"})"),
            Shape(Circle{{-1, 2}, 0.5}));
}

TEST(Rube, OlderFormsAreRead) {
  EXPECT_EQ(shape_of(R"("polygon": {"vertices": {"x": [0, 1], "y": [0, 2]}})"),
            Shape(Edge{{0, 0}, {1, 2}}));
  EXPECT_EQ(shape_of(R"("loop": {"vertices": {"x": [0, 1, 0], "y": [0, 0, 1]}})"),
            Shape(Chain{{{0, 0}, {1, 0}, {0, 1}, {0, 0}}, Facing::both, {Vec2{0, 1}, Vec2{1, 0}}}));
  const Scene scene = scene_from(with_joints(R"(
      {"type": "prismatic", "bodyB": 1, "localAxis1": {"x": 0, "y": 1}},
      {"type": "motor", "bodyB": 1, "anchorA": {"x": 3, "y": 4}})"));
  EXPECT_EQ(std::get<Prismatic>(scene.joints[0].kind).axis, (Vec2{0, 1}));
  EXPECT_EQ(std::get<MotorJoint>(scene.joints[1].kind).linear_offset, (Vec2{3, 4}));
}

TEST(Rube, PolygonsBecomeTheirHulls) {
  constexpr std::string_view clockwise =
      R"("polygon": {"vertices": {"x": [0, 0, 2], "y": [0, 2, 0]}})";
  constexpr std::string_view dented =
      R"("polygon": {"vertices": {"x": [0, 4, 1, 0], "y": [0, 0, 1, 4]}})";
  EXPECT_EQ(signed_area(std::get<Polygon>(shape_of(clockwise)).vertices), 2);
  EXPECT_EQ(problems(with_fixture(clockwise)), "");
  EXPECT_EQ(signed_area(std::get<Polygon>(shape_of(dented)).vertices), 8);
  EXPECT_EQ(problems(with_fixture(dented)), "3:1 polygon-hull");
}

TEST(Rube, FiltersKeepSixteenBits) {
  const auto mask = [](std::string_view bits) {
    return with_fixture(fmt::format(R"("filter-maskBits": {}, "circle": {{"radius": 1}})", bits));
  };
  for (const std::string_view every_bit : {"-1", "4294967295", "65535"}) {
    EXPECT_EQ(scene_from(mask(every_bit)).bodies[0].colliders[0].filter.mask, 65535);
    EXPECT_EQ(problems(mask(every_bit)), "");
  }
  EXPECT_EQ(scene_from(mask("65538")).bodies[0].colliders[0].filter.mask, 2);
  EXPECT_EQ(problems(mask("65538")), "3:20 value-adjusted");
}

TEST(Rube, BadValuesGetOneLocatedErrorEach) {
  EXPECT_EQ(problems(level(R"({"angle": "steep"})")), "2:11 wrong-type");
  EXPECT_EQ(problems(level(R"({"angle": "7FC00000"})")), "2:11 wrong-type");
  EXPECT_EQ(problems(level(R"({"angle": 1e39})")), "2:11 out-of-range");
  EXPECT_EQ(problems(level(R"({"type": 3})")), "2:10 out-of-range");
  EXPECT_EQ(problems(level(R"({"position": [1, 2]})")), "2:14 wrong-type");
  EXPECT_EQ(problems(level("null, {}")), "2:1 null-in-list");
  EXPECT_EQ(problems(with_fixture(R"("circle": {"radius": 0})")), "3:1 degenerate-shape");
  EXPECT_EQ(problems(with_fixture(R"("circle": {"radius": "big"})")), "3:22 wrong-type");
  EXPECT_EQ(problems(with_fixture(R"("polygon": {"vertices": {"x": [0, 1, 2], "y": [0, 1, 2]}})")),
            "3:1 degenerate-shape");
  EXPECT_EQ(problems(with_fixture("")), "2:14 missing-key");
}

TEST(Rube, BadJointsGetOneLocatedErrorEach) {
  EXPECT_EQ(problems(with_joints(R"({"type": "weld", "bodyB": 2})")), "4:27 dangling-joint");
  EXPECT_EQ(problems(with_joints(R"({"type": "weld", "bodyB": -1})")), "4:27 dangling-joint");
  EXPECT_EQ(problems(with_joints(R"({"type": "weld", "bodyB": 0})")), "4:27 self-joint");
  EXPECT_EQ(problems(with_joints(R"({"type": "spring", "bodyB": 1})")), "4:10 unknown-value");
  EXPECT_EQ(problems(with_joints(R"({"type": "pulley", "bodyB": 1})")), "4:1 missing-key");
  EXPECT_EQ(problems(with_joints(R"({"type": "rope", "bodyB": 1},
{"type": "gear", "bodyB": 1, "joint1": 0, "joint2": 1})")),
            "5:40 bad-gear; 5:53 bad-gear");
}

TEST(Rube, OnlyAKeyThatLooksLikeASlipIsReported) {
  EXPECT_EQ(problems(level(R"({"gravityscale": 2})")), "2:2 unknown-key");
  EXPECT_EQ(problems(level(R"({"editorLock": true})")), "");
}

TEST(Rube, AnEditorProjectIsToldToBeExported) {
  const Loaded loaded = load_text(R"({"metaworld": {"metabody": []}})", "level.rube");
  EXPECT_EQ(places_of(loaded.diagnostics), "1:2 editor-project");
  EXPECT_EQ(loaded.status, LoadStatus::invalid);
}

TEST(Rube, OtherJsonIsNotTakenForALevel) {
  for (const char* text : {R"({"body": "text", "image": "a.png"})", "[1, 2]", "{}",
                           R"({"type": "Program", "body": [{"type": "Empty"}]})"}) {
    EXPECT_EQ(load_text(text, "other.json").status, LoadStatus::unrecognised) << text;
  }
}

}  // namespace
}  // namespace fx2dio::testing
