#include <gtest/gtest.h>

#include "fx2dio/inputs.hpp"
#include "io/read.hpp"
#include "lint/schema/judge.hpp"
#include "support/files.hpp"

// What the programs print and take, against the published schemas, by valijson alone.
namespace fx2dio::testing {
namespace {

class Published : public ::testing::Test {
 protected:
  static bool meets(const std::string& name, const std::string& text) {
    Reporter reporter;
    const auto schema = parse_document(
        read_source(project_path("schemas") / (name + ".schema.json"), reporter), reporter);
    const auto value = parse_document(std::make_shared<SourceFile>("", text), reporter);
    return schema && value && linting::Judge::of_schema(schema->root()).accepts(value->root());
  }

  void SetUp() override {
    const std::string scene =
        "# fx2d: reading=engine\nscene: {size: [40, 40]}\nentities:\n"
        "  post: {pose: [9, 30, 0], physics: {mass: 0}}\n"
        "  arm: {pose: [10, 30, 0]}\n"
        "  ball: {pose: [20, 30, 0], collision: {geometry: {circle: 1}}, physics: {inertia: 1";
    const std::string joints = "}}\njoints: {hinge: {type: revolute, parent: post, child: arm}}\n";
    scratch.write("a.yml", scene + joints);
    scratch.write("b.yml", scene + ", gravity_scale: 0.5" + joints);
  }

  Scratch scratch;
};

TEST_F(Published, Diagnostics) {
  const RunResult result = scratch.run("fx2d-lint --format json $PROJECT/corpus/rules absent.yml");
  EXPECT_NE(result.out.find("unreadable-file"), std::string::npos);
  EXPECT_TRUE(meets("diagnostics", result.out));
  EXPECT_TRUE(meets("diagnostics", scratch.run("fx2d-verify a.yml absent.yml --format json").out));
  EXPECT_FALSE(meets("diagnostics", R"({"diagnostics": [{"file": "a.yml"}]})"));
}

TEST_F(Published, Verdict) {
  const RunResult different = scratch.run("fx2d-verify a.yml b.yml --format json");
  EXPECT_EQ(different.status, 1);
  EXPECT_TRUE(meets("verdict", different.out)) << different.out;
  EXPECT_TRUE(meets("verdict", scratch.run("fx2d-verify a.yml a.yml --format json").out));
}

TEST_F(Published, Baseline) {
  scratch.run("fx2d-lint $PROJECT/corpus/rules --write-baseline accepted.json");
  scratch.run("fx2d-verify a.yml b.yml --write-baseline accepted.json");
  EXPECT_NE(scratch.read("accepted.json").find("b.yml"), std::string::npos);
  EXPECT_TRUE(meets("baseline", scratch.read("accepted.json")));
  const RunResult result =
      scratch.run("fx2d-verify a.yml b.yml --format json --baseline accepted.json");
  EXPECT_TRUE(meets("verdict", result.out)) << result.out;
}

TEST_F(Published, InputsAreValidJustWhenTheSolverTakesThem) {
  const std::vector<std::pair<std::string, bool>> inputs{
      {"{step: 0, steps: 2, body: ball, force: [1, 0], torque: 1}", true},
      {"{step: 1, body: 2, impulse: [1, 0], angular_impulse: 1}", true},
      {"{step: 1, joint: hinge, target: 0.5}", true},
      {"{step: -1, body: ball, torque: 1}", false},
      {"{step: 0, steps: 0, body: ball, torque: 1}", false},
      {"{step: 0, body: ball, force: [1]}", false},
      {"{step: 0, joint: hinge}", false},
      {"{step: 0, joint: hinge, target: 1, torque: 1}", false}};
  const Scene scene = load(scratch.path() / "a.yml").scene;
  for (const auto& [input, valid] : inputs) {
    const std::string script = "version: 1\ninputs: [" + input + "]\n";
    EXPECT_EQ(meets("inputs", script), valid) << input;
    EXPECT_EQ(load_inputs(scratch.write("inputs.yml", script), scene).inputs.has_value(), valid)
        << input;
  }
}

}  // namespace
}  // namespace fx2dio::testing
