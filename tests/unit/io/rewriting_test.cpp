// A file that is written in its own format must keep every value. These tests compare the two
// texts themselves, so that a value which the reader never saw counts as lost.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <map>

#include "document/to_json.hpp"
#include "support/files.hpp"
#include "support/levels.hpp"
#include "text/number.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Leaves = std::map<std::string, std::string>;

std::string leaf_text(Node node) {
  const std::string text(node.text().value_or(""));
  if (text.size() == 8 && text.find_first_not_of("0123456789ABCDEF") == std::string::npos) {
    return number_text(std::bit_cast<float>(static_cast<unsigned>(std::stoul(text, nullptr, 16))));
  }
  return node.number() ? number_text(node.number().value_or(0)) : to_json(node);
}

void collect(Node node, const std::string& path, Leaves& leaves) {
  if (!node.is_map() && !node.is_sequence()) leaves[path] = leaf_text(node);
  for (std::size_t i = 0; i < node.size(); ++i) {
    const Node child = node.at(i);
    collect(child, path + '/' + (node.is_map() ? std::string(child.key()) : std::to_string(i)),
            leaves);
  }
}

Leaves leaves_of(const std::string& text) {
  Reporter reporter;
  const auto document = parse_document(std::make_shared<SourceFile>("in", text), reporter);
  Leaves leaves;
  if (document) collect(document->root(), "", leaves);
  return leaves;
}

void expect_every_value_kept(const std::string& text, Format format) {
  const std::string rewritten = converted_text(scene_from(text, format), format);
  Leaves after = leaves_of(rewritten);
  for (const auto& [path, value] : leaves_of(text)) EXPECT_EQ(after[path], value) << path;
  EXPECT_EQ(converted_text(scene_from(rewritten), format), rewritten);
}

TEST(Rewriting, RubeKeepsEveryValue) {
  expect_every_value_kept(read_text(project_path("tests/data/every_key.json")), Format::rube);
}

TEST(Rewriting, EachNaturalFx2dFormKeepsEveryValue) {
  const std::string text = read_text(project_path("tests/data/every_key.yml"));
  for (const Format format : {Format::fx2d_manual, Format::fx2d_engine, Format::fx2d_0_1}) {
    SCOPED_TRACE(name_of(format));
    expect_every_value_kept(text, format);
  }
}

TEST(Rewriting, ReleaseKeysAndHingeLimitsAreKept) {
  const std::string text = R"(
scene: {size: [9, 9], gravity: [0, -10], mouse_drag: true, background: sky.png}
entities: {a: {pose: [1, 1, 0]}, b: {pose: [4, 5, 0]}}
joints:
  strut: {type: distance, parent: a, child: b, anchor1: [0, 1], anchor2: [1, 0], length: 4.5,
          compliance: 0.001, control_mode: velocity, target: 2}
  ram: {type: distance, parent: a, child: b, min_length: 2, max_length: 6, target: 3}
  cord: {type: rope, parent: a, child: b, min_length: 1, max_length: 8, control_mode: effort}
  hinge: {type: revolute, parent: a, child: b, angle_min: -0.5, angle_max: 0.25}
)";
  expect_every_value_kept(text, Format::fx2d_manual);
  expect_every_value_kept(text, Format::fx2d_0_1);
}

TEST(Rewriting, AnInertiaThatWasLeftToTheEngineStillIs) {
  const auto rewritten = [](std::string_view physics, Format format) {
    const std::string text = fmt::format(
        "scene: {{size: [9, 9]}}\nentities: {{a: {{physics: {}, visual: {{pose: [1, 0, 0], "
        "geometry: {{polygon: [[0, 0], [0.7, 0], [0.1, 0.3]]}}}}}}}}",
        physics);
    return converted_text(scene_from(text, format), format);
  };
  EXPECT_THAT(rewritten("{mass: 3}", Format::fx2d_engine), Not(HasSubstr("inertia")));
  EXPECT_THAT(rewritten("{mass: 3, inertia: 0}", Format::fx2d_engine), HasSubstr("inertia: 0\n"));
  EXPECT_THAT(rewritten("{mass: 3}", Format::fx2d), HasSubstr("inertia"));
}

TEST(Rewriting, PortableOutputMeansTheSameUnderEveryReading) {
  for (const auto& path : project_files("corpus/samples", ".json")) {
    const std::string text = converted_text(scene_from(read_text(path)), Format::fx2d);
    const Scene manual = scene_from(text, Format::fx2d_manual);
    const Scene engine = scene_from(text, Format::fx2d_engine);
    EXPECT_EQ(manual.gravity, engine.gravity);
    for (std::size_t i = 0; i < manual.bodies.size(); ++i) {
      EXPECT_EQ(manual.bodies[i].pose, engine.bodies[i].pose) << path;
      for (const Collider& collider : manual.bodies[i].colliders) {
        EXPECT_EQ(collider.shape, engine.bodies[i].colliders.at(0).shape) << path;
      }
    }
  }
}

TEST(Rewriting, ARectangleIsWrittenAsOne) {
  const Scene scene = scene_from(R"({"gravity": 0, "body": [{"angle": 0.5, "fixture": [
      {"polygon": {"vertices": {"x": [1, 1, -1, -1], "y": [-0.5, 0.5, 0.5, -0.5]}}}]}]})");
  EXPECT_THAT(converted_text(scene, Format::fx2d_manual), HasSubstr("rectangle: ["));
  EXPECT_THAT(converted_text(scene, Format::fx2d), Not(HasSubstr("rectangle: [")));
}

}  // namespace
}  // namespace fx2dio::testing
