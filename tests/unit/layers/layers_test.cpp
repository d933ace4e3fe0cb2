#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "fx2dio/convert.hpp"
#include "layers/apply.hpp"
#include "layers/derive.hpp"
#include "layers/groups.hpp"
#include "layers/matrix.hpp"
#include "support/files.hpp"
#include "support/filters.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

const std::string manual_matrix =
    R"({"wall": ["player"], "goal": ["player"], "player": ["goal", "wall"]})";

LayerMatrix matrix_from(const std::string& text) {
  return scene_from(text, Format::layers).layers.value_or(LayerMatrix{{"none was read"}});
}

Layering derived(const Scene& scene) {
  Reporter reporter;
  return derive_layers(scene, reporter).value_or(Layering{});
}

std::vector<std::string> names_of(const Layering& layering) {
  std::vector<std::string> names;
  for (const Layer& layer : layering.matrix) names.push_back(layer.name);
  return names;
}

/// Two colliders in each negative group.
Scene ragdolls(int count) {
  std::vector<Filter> filters(2 * count);
  for (int i = 0; i < 2 * count; ++i) filters[i].group = static_cast<std::int16_t>(-1 - i / 2);
  return scene_of_filters(filters);
}

TEST(Matrix, BitsFollowTheSortedNames) {
  EXPECT_EQ(filters_of(matrix_from(manual_matrix)),
            (LayerFilters{{"goal", {1, 2}}, {"player", {2, 5}}, {"wall", {4, 2}}}));
  EXPECT_EQ(filters_of(matrix_from(R"({"a": [], "Z": ["a"]})")).at("Z"), (Filter{1, 2}));
}

TEST(Matrix, IsRecognisedBareOrWrappedOrAsTheManualPrintsIt) {
  for (const std::string& text : {manual_matrix, R"({"layers": )" + manual_matrix + "}",
                                  R"({"physics": {"layers": )" + manual_matrix + "}}",
                                  "\"physics\": {\n  \"layers\": " + manual_matrix + "\n}\n"}) {
    const Loaded loaded = load_text(text, "in");
    EXPECT_EQ(loaded.format, Format::layers) << text;
    EXPECT_EQ(loaded.scene.layers.value_or(LayerMatrix{}).size(), 3U) << text;
  }
  EXPECT_EQ(load_text(R"({"files": ["a.c"]})", "in").status, LoadStatus::unrecognised);
}

TEST(Matrix, OfAProjectIsReadWithoutItsScenes) {
  const std::string project = R"({"format_version": 1, "main_scene": "x", "scenes": [])";
  EXPECT_EQ(matrix_from(project + R"(, "physics": {"layers": {"a": []}}})").size(), 1U);
  EXPECT_TRUE(matrix_from(project + "}").empty());
}

TEST(Matrix, FaultsAreLocated) {
  const auto faults = [](const std::string& text) {
    return places_of(load_text(text, "in.layers.json").diagnostics);
  };
  EXPECT_EQ(faults(R"({"a": ["b", "c"], "b": []})"), "1:8 one-way-listing; 1:13 undeclared-layer");
  EXPECT_EQ(faults(R"({"a": [], "a": []})"), "1:11 repeated-key");
  EXPECT_EQ(faults(R"({"a": "a", "b": [1]})"), "1:7 wrong-type; 1:18 wrong-type");
}

TEST(Apply, GivesTheManualsWorkedExample) {
  Scene scene = load(project_path("corpus/layers/arcade.json")).scene;
  Reporter reporter;
  apply_layers(scene, matrix_from(read_text(project_path("corpus/layers/arcade.layers.json"))),
               reporter);
  EXPECT_EQ(places_of(reporter.diagnostics()), "");
  EXPECT_EQ(pairs_of(scene), (std::vector<bool>{true,                          // enemy: player
                                                true, false,                   // bullet: and enemy
                                                true, true, true,              // wall: and bullet
                                                true, false, false, false}));  // coin: and wall
}

TEST(Apply, PrefersTheColliderToItsBodyAndWarnsOfStrays) {
  Scene scene = scene_of_filters(std::vector<Filter>(3));
  scene.bodies[0].properties = {{"layer", "wall"}};
  scene.bodies[0].colliders[0].properties = {{"layer", "player"}};
  scene.bodies[1].colliders[0].layer = "wal";
  Reporter reporter;
  apply_layers(scene, matrix_from(manual_matrix), reporter);
  EXPECT_EQ(scene.bodies[0].colliders[0].filter, (Filter{2, 5}));
  ASSERT_EQ(reporter.diagnostics().size(), 2U);
  EXPECT_EQ(reporter.diagnostics()[0].message,
            R"(body "b1" is on the layer "wal", which the matrix lacks, so it meets only "player")"
            R"(; did you mean "wall"?)");
  EXPECT_EQ(reporter.diagnostics()[1].code->name, "no-layer");
}

TEST(Apply, NoMatrixMeansThatAllCollide) {
  Scene scene = scene_of_filters({{{1, 0}, {2, 0}}});
  Reporter reporter;
  apply_layers(scene, {}, reporter);
  EXPECT_EQ(pairs_of(scene), std::vector{true});
}

TEST(Apply, TakesAnEditedDerivedMatrixBack) {
  Scene scene = scene_of_filters({{{1, 1}, {1, 1}, {2, 2}, {2, 2}}});
  LayerMatrix matrix = derived(scene).matrix;
  ASSERT_EQ(matrix.size(), 2U);
  std::swap(matrix[0].collides_with, matrix[1].collides_with);
  Reporter reporter;
  apply_layers(scene, matrix, reporter);
  EXPECT_EQ(pairs_of(scene), (std::vector{false, true, true, true, true, false}));
}

TEST(Derive, NamesLayersAfterBitsAndThenBodies) {
  Scene scene = scene_of_filters({{{1, 2}, {4, 2}, {2, 5}, {2, 5}, {8, 0}}});
  scene.bit_names = {"goal", "player", "wall", "bitplane4"};
  scene.bodies[4].name = "ghost_12";
  EXPECT_EQ(names_of(derived(scene)), (std::vector<std::string>{"ghost", "goal+wall", "player"}));
}

TEST(Derive, SixteenGroupsFitAndSeventeenChangeTwoPairs) {
  EXPECT_TRUE(derived(ragdolls(16)).exact());
  const Conversion conversion = convert(ragdolls(17), {.to = Format::layers});
  ASSERT_TRUE(conversion);
  EXPECT_EQ(count_of(conversion.diagnostics, Severity::warning), 3U);
  EXPECT_EQ(conversion.diagnostics[2].message,
            "the filters need 17 layers and only 16 fit, which changes 2 pairs of fixtures");
}

TEST(Derive, RefusesTooManyFilters) {
  const Conversion conversion = convert(ragdolls(4097), {.to = Format::layers});
  ASSERT_FALSE(conversion);
  EXPECT_EQ(conversion.diagnostics[0].code->name, "limit-exceeded");
}

TEST(Derive, TheReportGivesEachFixturesLayer) {
  const Conversion conversion = convert(ragdolls(1), {.to = Format::layers});
  EXPECT_EQ(conversion.report.fixtures.at(1).properties,
            (std::vector<Property>{{"layer", "default"}}));
}

TEST(Groups, BitsHoldFarMoreThanLayersDo) {
  Scene scene = ragdolls(300);
  const std::vector<bool> before = pairs_of(scene);
  ASSERT_TRUE(replace_groups_by_bits(scene));
  EXPECT_EQ(pairs_of(scene), before);
}

TEST(Fx2d, GivesThePairsToDisableAndBringsTheLayersBack) {
  const Scene scene = load(project_path("corpus/layers/arcade.json")).scene;
  const LayerMatrix matrix =
      matrix_from(read_text(project_path("corpus/layers/arcade.layers.json")));
  const Conversion conversion = convert(scene, {.effort = 0, .layers = matrix});
  ASSERT_TRUE(conversion);
  const auto& pairs = conversion.report.disable_collision;
  EXPECT_TRUE(std::ranges::any_of(pairs, [](const auto& pair) {
    return std::set{pair.first, pair.second} == std::set<std::string>{"bullet", "enemy"};
  }));
  const Scene back = scene_from(conversion.files[0].text);
  EXPECT_EQ(filters_of(matrix_from(converted_text(back, Format::layers))), filters_of(matrix));
}

}  // namespace
}  // namespace fx2dio::testing
