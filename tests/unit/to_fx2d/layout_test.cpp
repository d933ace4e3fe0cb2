#include "fx2dio/convert.hpp"
#include "geometry/mass.hpp"
#include "geometry/shapes.hpp"
#include "support/converted.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio {
namespace {

using namespace testing;

TEST(ToFx2dLayout, NamesBecomeValidAndUniqueWithoutDisplacingGoodOnes) {
  Scene scene = empty_scene(Method::impulse);
  for (const char* name : {"crate", "crate", "crate_2", "big box!", "", "箱"}) {
    scene.bodies[add_fixed(scene, box(1, 1))].name = name;
  }
  const Converted level(scene);
  std::vector<std::string> names;
  for (const Body& entity : level.scene().bodies) names.push_back(entity.name);
  EXPECT_EQ(names,
            (std::vector<std::string>{"crate", "crate_3", "crate_2", "big_box", "body4", "body5"}));
}

TEST(ToFx2dLayout, ABodyFallsFreelyForThreeSecondsFromAnywhere) {
  Scene scene = empty_scene(Method::impulse);
  scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{-500, -300}})].velocity = {-8, 0};
  EXPECT_TRUE(Converted(scene).follows(3));
}

TEST(ToFx2dLayout, AnEnclosedLevelGetsLittleRoom) {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, Chain{{{-5, 8}, {-5, 0}, {5, 0}, {5, 8}}});
  add_dynamic(scene, Circle{{}, 0.5}, {{0, 3}});
  const Vec2 size = *Converted(scene).scene().walls;
  EXPECT_LE(size.x, 14);
  EXPECT_LE(size.y, 12);
}

TEST(ToFx2dLayout, WhatPassesThroughAnEnclosureHasRoomToFall) {
  for (const bool sensor : {true, false}) {
    Scene scene = empty_scene(Method::impulse);
    add_fixed(scene, Chain{{{-5, 8}, {-5, 0}, {5, 0}, {5, 8}}});
    Collider& ball = scene.bodies[add_dynamic(scene, Circle{{}, 0.5}, {{0, 3}})].colliders[0];
    ball.surface.sensor = sensor;
    if (!sensor) ball.filter.mask = 2;
    EXPECT_NEAR(Converted(scene).motion_of(1, 120).position.y, -earth_gravity * 2, 0.1);
  }
}

TEST(ToFx2dLayout, WhatACatapultThrowsHasRoomToFly) {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, Circle{{}, 0.1});
  const int arm = add_dynamic(scene, box(4, 0.2), {{2, 0}});
  add_joint(scene, Revolute{.limit = {true, 0, 0.1}, .motor = {true, 7, 1e5}}, 0, arm, {}, {});
  const int ball = add_dynamic(scene, Circle{{}, 0.2}, {{3.7, 0.31}});
  World source(scene);
  run_for(source, 150);
  const double height = source.state(ball).pose.position.y;
  ASSERT_GT(height, 25);
  const Converted level(scene, {});
  EXPECT_GT(level.scene().walls->y - level.conversion().report.offset.y, height);
}

TEST(ToFx2dLayout, TheUsersOffsetAndSizeAreKeptAndChecked) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, Circle{{}, 0.5}, {{-3, 2}});
  const Converted level(scene, {.effort = 0, .offset = Vec2{1, 1}, .size = Vec2{20, 10}});
  EXPECT_EQ(level.scene().bodies[0].pose.position, (Vec2{-2, 3}));
  EXPECT_EQ(level.scene().walls, (Vec2{20, 10}));
  EXPECT_TRUE(level.reports("wall-in-the-way"));
}

TEST(ToFx2dLayout, ALevelThatIsNotMovedIsNotSaidToBe) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, Circle{{}, 0.5}, {{100, 100}});
  const Converted level(scene, {.effort = 0, .offset = Vec2{}});
  const Diagnostics& said = level.conversion().diagnostics;
  const auto placing = std::ranges::find_if(
      said, [](const Diagnostic& each) { return each.code->name == "level-shifted"; });
  ASSERT_NE(placing, said.end());
  EXPECT_TRUE(placing->message.starts_with("the level stays where it is")) << placing->message;
}

TEST(ToFx2dLayout, ALevelThatCannotFitIsRefusedWithTheReason) {
  Scene scene = empty_scene(Method::impulse);
  for (int i = 0; i < 4097; ++i) add_dynamic(scene, Circle{{}, 0.1}, {{i % 64 * 1.0, i * 0.01}});
  const Conversion conversion = convert(scene);
  EXPECT_FALSE(conversion);
  EXPECT_EQ(conversion.diagnostics.back().message,
            "the level needs 4097 entities, and Fx2D holds at most 4096");
}

TEST(ToFx2dLayout, NamedTilesAreMergedWhenTheyWouldNotFit) {
  Scene scene = empty_scene(Method::impulse);
  std::vector<Collider>& tiles = scene.bodies[add_fixed(scene, box(1, 1))].colliders;
  for (int i = 1; i < 5000; ++i) {
    Collider& tile = tiles.emplace_back();
    tile.name = "tile" + std::to_string(i);
    tile.shape = transformed(box(1, 1), {{i % 100 * 1.0, std::floor(i / 100.0)}});
  }
  const Converted level(scene);
  double area = 0;
  for (const Body& entity : level.scene().bodies) area += area_of(entity.colliders.at(0).shape);
  EXPECT_NEAR(area, 5000, 0.01);
  EXPECT_EQ(level.conversion().report.fixtures.back().new_names.size(), 1);
}

TEST(ToFx2dLayout, TerrainIsSimplifiedOnlyWhenItWouldNotFit) {
  for (const int columns : {300, 5000}) {
    Scene scene = empty_scene(Method::impulse);
    std::vector<Collider>& ground = scene.bodies[add_fixed(scene, box(0.1, 1))].colliders;
    for (int i = 1; i < columns; ++i) {
      ground.emplace_back().shape = transformed(box(0.1, 1), {{0.1 * i, 0.004 * (i % 2)}});
    }
    const int ball = add_dynamic(scene, Circle{{}, 0.5}, {{10, 2}});
    const Converted level(scene);
    EXPECT_EQ(level.reports("outline-approximated"), columns == 5000);
    EXPECT_NEAR(level.motion_of(ball, 60).position.y, -1, 0.02);
  }
}

TEST(ToFx2dLayout, ALongChainIsKeptWholeWhenItsSegmentsWouldNotFit) {
  Scene scene = empty_scene(Method::impulse);
  Chain hills;
  for (int i = 0; i < 5000; ++i) hills.points.push_back({0.1 * i, std::sin(0.05 * i)});
  add_fixed(scene, hills);
  add_dynamic(scene, Circle{{}, 0.5}, {{9.4, 1}});
  const Converted level(scene);
  EXPECT_EQ(level.scene().bodies.size(), 3);
  EXPECT_TRUE(level.follows(1));
}

TEST(ToFx2dLayout, PortableOutputMeansTheSameUnderEveryReading) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, box(2, 1), {{0, 0}, 0.7});
  const std::string text = Converted(scene).text();
  const Bounds engine = bounds_of(scene_from(text, Format::fx2d_engine));
  const Bounds manual = bounds_of(scene_from(text, Format::fx2d_manual));
  EXPECT_EQ(engine.size(), manual.size());
  EXPECT_NEAR(engine.size().x, 2 * std::cos(0.7) + std::sin(0.7), 1e-5);
}

TEST(ToFx2dLayout, NaturalOutputKeepsAnglesAndRectangles) {
  Scene scene = empty_scene(Method::impulse);
  add_dynamic(scene, box(2, 1), {{0, 0}, pi / 6});
  const std::string text = Converted(scene, {.to = Format::fx2d_manual, .effort = 0}).text();
  EXPECT_NE(text.find(", 30]"), std::string::npos);
  EXPECT_NE(text.find("rectangle: [2, 1]"), std::string::npos);
}

TEST(ToFx2dLayout, ImagesBecomeTexturesWhosePathsResolveFromTheAssetRoot) {
  const Scratch folder;
  Scene scene = empty_scene(Method::impulse);
  scene.asset_folder = folder.path() / "levels";
  const int crate = add_dynamic(scene, box(1, 1));
  for (const auto& [file, body, x] :
       {std::tuple("..\\art\\crate.png", crate, 0.0), std::tuple("flag.png", crate, 2.0),
        std::tuple("sky.png", no_index, 0.0)}) {
    Image& image = scene.images.emplace_back();
    image.file = file;
    image.body = body;
    image.pose.position.x = x;
    image.height = 1;
  }
  const Converted level(scene, {.effort = 0, .asset_root = folder.path()});
  std::vector<std::string> drawn;
  for (const Body& entity : level.scene().bodies)
    drawn.push_back(std::get<std::string>(*entity.visuals.at(0).fill));
  EXPECT_EQ(drawn,
            (std::vector<std::string>{"levels/sky.png", "art/crate.png", "levels/flag.png"}));
  EXPECT_TRUE(level.follows());
}

TEST(ToFx2dLayout, EveryColliderIsDrawn) {
  const Converted level(load(project_path("corpus/samples/crates.json")).scene);
  for (const Body& entity : level.scene().bodies) {
    EXPECT_GE(entity.visuals.size(), entity.colliders.size()) << entity.name;
  }
}

TEST(ToFx2dLayout, ABallHasRoomToFlyFasterThanWhatHitIt) {
  Scene scene = empty_scene(Method::impulse);
  scene.gravity = {};
  const Surface springy{.restitution = 1};
  scene.bodies[add_dynamic(scene, Circle{{}, 2}, {}, springy)].velocity = {-20, 0};
  const int ball = add_dynamic(scene, Circle{{}, 0.2}, {{-4, 0}}, springy);
  EXPECT_LT(Converted(scene).motion_of(ball, 170).position.x, -105);
}

TEST(ToFx2dLayout, ADrivenSliderHasRoomForItsWholeStroke) {
  Scene scene = empty_scene(Method::impulse);
  add_fixed(scene, Circle{{}, 0.1});
  const int car = add_dynamic(scene, box(1, 1));
  add_joint(scene, Prismatic{.axis = {0, 1}, .limit = {true, 0, 30}, .motor = {true, 10, 1000}}, 0,
            car, {}, {});
  EXPECT_NEAR(Converted(scene).motion_of(car, 240).position.y, 30, 0.05);
}

TEST(ToFx2dLayout, GroundFarBelowIsStillReached) {
  Scene scene = empty_scene(Method::impulse);
  add_floor(scene);
  const int diver = add_dynamic(scene, Circle{{}, 1}, {{0, 301}});
  EXPECT_NEAR(Converted(scene).motion_of(diver, 600).position.y, -300, 0.1);
}

}  // namespace
}  // namespace fx2dio
