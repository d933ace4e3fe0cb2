#include <gtest/gtest.h>

#include "geometry/mass.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "scene/contact_rules.hpp"
#include "scenes.hpp"
#include "support/difference.hpp"
#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

constexpr double skin = Rules{}.skin;

Written fixed_shape(std::string_view geometry) {
  return to_rube(fmt::format(
      "  a: {{pose: [9, 9, 0], physics: {{mass: 0}}, collision: {{geometry: {{{}}}}}}}", geometry));
}

/// To the surface that Box2D gives the body, skin included.
double distance_to(const Body& body, Vec2 point) {
  double least = unlimited;
  for (const Collider& each : body.colliders) {
    const double own_skin = std::holds_alternative<Circle>(each.shape) ? 0 : skin;
    least = std::min(least, signed_distance(each.shape, point) - own_skin);
  }
  return least;
}

std::string regular_polygon(int sides, double radius) {
  std::string text;
  for (int i = 0; i < sides; ++i) {
    const Vec2 vertex = rotated({radius, 0}, 2 * pi * i / sides);
    text += fmt::format("[{}, {}],", vertex.x, vertex.y);
  }
  return "polygon: [" + text + "]";
}

/// Box2D 2.3.1 merges vertices within 0.05 of each other.
void expect_box2d_keeps(const Body& body) {
  for (const Collider& collider : body.colliders) {
    const auto& vertices = std::get<Polygon>(collider.shape).vertices;
    EXPECT_LE(vertices.size(), 8U);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) EXPECT_GT(distance(vertices[i], vertices[j]), 0.05);
    }
  }
}

double area_of_all(const Body& body) {
  double area = 0;
  for (const Collider& collider : body.colliders) area += area_of(collider.shape);
  return area;
}

TEST(ToBox2d, LeavesARubeLevelAsItIs) {
  const auto samples = project_files("corpus/samples", ".json");
  ASSERT_FALSE(samples.empty());
  for (const auto& path : samples) {
    const Scene scene = scene_from(read_text(path));
    const Written result = converted(scene, Format::rube);
    EXPECT_EQ(first_difference(scene, result.scene, 2e-7), "") << path;
    EXPECT_TRUE(result.diagnostics.empty()) << path;
    EXPECT_EQ(result.scene.annotation, "") << path;
  }
}

TEST(ToBox2d, RoundShapesKeepTheirSurface) {
  const std::vector<std::pair<std::string, Shape>> cases{
      {"capsule: [2, 0.3]", Capsule{{-1, 0}, {1, 0}, 0.3}},
      {"rectangle: [2, 1], radius: 0.25", Polygon{box(2, 1).vertices, 0.25}}};
  for (const auto& [geometry, shape] : cases) {
    const Written result = fixed_shape(geometry);
    EXPECT_NE(result.said("round-shape-assembled"), "");
    for (int i = 0; i < 72; ++i) {
      const Vec2 point = rotated({2, 0}, 2 * pi * i / 72);
      EXPECT_NEAR(distance_to(result.scene.bodies[0], point), signed_distance(shape, point), 1e-3);
    }
  }
}

TEST(ToBox2d, LargePolygonsAreCutIntoPiecesOfTheSameArea) {
  for (const int sides : {9, 15, 16, 64, 200}) {
    const Body body = fixed_shape(regular_polygon(sides, 3)).scene.bodies[0];
    expect_box2d_keeps(body);
    EXPECT_NEAR(area_of_all(body), 4.5 * sides * std::sin(2 * pi / sides), 1e-4) << sides;
  }
}

TEST(ToBox2d, CloseVerticesAreSpacedSoThatBox2dKeepsTheShape) {
  const Written plank = fixed_shape("rectangle: [1, 0.02]");
  expect_box2d_keeps(plank.scene.bodies[0]);
  EXPECT_GT(area_of_all(plank.scene.bodies[0]), 0.9 * 0.02);
  EXPECT_NE(plank.said("vertices-spaced"), "");

  const Body disc = fixed_shape(regular_polygon(100, 0.5)).scene.bodies[0];
  expect_box2d_keeps(disc);
  EXPECT_NEAR(area_of_all(disc), pi / 4, 0.005);

  const Body crumb = fixed_shape("rectangle: [0.02, 0.02]").scene.bodies[0];
  EXPECT_NEAR(area_of(std::get<Circle>(crumb.colliders[0].shape)), 0.0004, 1e-8);
}

TEST(ToBox2d, AStackKeepsItsHeightAndALoneBoxItsSize) {
  std::string text =
      "  floor: {pose: [20, 0.5, 0], physics: {mass: 0}, "
      "collision: {geometry: {rectangle: [40, 1]}}}\n";
  for (int i = 0; i < 6; ++i) {
    text += fmt::format(
        "  b{}: {{pose: [{}, {}, 0], collision: {{geometry: {{rectangle: [1, 1]}}}}}}\n", i,
        i < 5 ? 20 : 30, 1.5 + i % 5);
  }
  const Scene scene = to_rube(text).scene;
  EXPECT_NEAR(state_after(scene, 5, 120).pose.position.y, 5.5, 0.02);
  EXPECT_EQ(scene.bodies[6].colliders[0].shape, Shape(box(1, 1)));
}

TEST(ToBox2d, AStackedSheetIsNotShrunkToNothing) {
  const Written result = to_rube(R"(
  box: {pose: [5, 5, 0], collision: {geometry: {rectangle: [1, 1]}}}
  sheet: {pose: [5, 5.508, 0], collision: {geometry: {rectangle: [1, 0.0151]}}})");
  EXPECT_GT(area_of_all(result.scene.bodies[1]), 0.9 * 0.0151);
}

TEST(ToBox2d, OnlyWhatStartsOnAChainsOpenSidePassesIt) {
  for (const int direction : {1, -1}) {
    const Written result = to_rube(fmt::format(R"(
  line: {{pose: [20, 5, 0], physics: {{mass: 0}},
         collision: {{geometry: {{chain: [[{}, 0], [0, 0], [{}, 0]]}}}}}}
  above: {{pose: [21, 7, 0], collision: {{geometry: {{circle: 0.5}}}}}}
  below: {{pose: [18, 2, 0], collision: {{geometry: {{circle: 0.5}}}}}})",
                                               -5 * direction, 5 * direction));
    const auto meets_line = [&](int body) {
      return filters_collide(result.scene.bodies[0].colliders[0].filter,
                             result.scene.bodies[body].colliders[0].filter);
    };
    EXPECT_EQ(meets_line(1), direction == 1);
    EXPECT_TRUE(meets_line(2));
    EXPECT_NE(result.said("chain-two-sided"), "");
  }
}

TEST(ToBox2d, TexturesBecomeImagesAndColoursProperties) {
  const Scene scene = to_rube(R"(
  rock: {pose: [5, 5, 0], visual: {geometry: {rectangle: [3, 2]}, texture: art/rock.png}}
  ball: {pose: [9, 5, 0], visual: {geometry: {circle: 1}, texture: [1, 2, 3, 4]}})")
                          .scene;
  ASSERT_EQ(scene.images.size(), 1U);
  EXPECT_EQ(scene.images[0].file, "art/rock.png");
  EXPECT_EQ(scene.images[0].body, 0);
  EXPECT_EQ(scene.images[0].height, 2);
  EXPECT_EQ(scene.images[0].corners, box(3, 2).vertices);
  EXPECT_EQ(scene.bodies[1].properties, std::vector{(Property{"color", Color{1, 2, 3, 4}})});
}

TEST(ToBox2d, ATangleStartsPartedAndComesBackAsItWasTyped) {
  const Scene source = scene_from(R"(
scene: {size: [9, 9], gravity: [0, -10]}
entities:
  floor: {pose: [5, 1, 0], physics: {mass: 0}, collision: {geometry: {rectangle: [8, 2]}}}
  wheel: {pose: [5, 2.25, 0], collision: {geometry: {circle: 0.5}}}
  load: {pose: [5.5, 3, 0], physics: {inertia: 0.5}, collision: {geometry: {rectangle: [2, 1]}}})");
  const Written result = converted(source, Format::rube);
  EXPECT_NEAR(result.scene.bodies[1].pose.position.y, 2.5, 0.01);
  const Body& load = result.scene.bodies[2];
  const Vec2 hub = to_local(load.pose, result.scene.bodies[1].pose.position);
  EXPECT_NEAR(signed_distance(load.colliders[0].shape, hub), 0.5, 0.01);
  EXPECT_LT(load.pose.angle, -0.1);
  EXPECT_NE(result.said("overlap-parted"), "");
  EXPECT_EQ(result.said("overlap-parted-slowly"), "");
  EXPECT_EQ(first_difference(source, converted(result.scene, Format::fx2d_manual).scene, 2e-7), "");
}

TEST(ToBox2d, ADeepOverlapIsReported) {
  const Written result = to_rube(R"(
  a: {pose: [5, 5, 0], collision: {geometry: {circle: 0.5}}}
  b: {pose: [5.75, 5, 0], collision: {geometry: {circle: 0.5}}})");
  EXPECT_NE(result.said("overlap-parted-slowly").find("0.25 m inside"), std::string::npos);
}

}  // namespace
}  // namespace fx2dio::testing
