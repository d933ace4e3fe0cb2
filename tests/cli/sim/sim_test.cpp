#include <gtest/gtest.h>

#include "fx2dio/trace.hpp"
#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

class Sim : public ::testing::Test {
 protected:
  Sim() {
    scratch.run("cp \"$PROJECT\"/corpus/runs/* \"$PROJECT\"/corpus/probes/hinge_limit.yml .");
  }

  Trace trace_of(const std::string& command) const {
    const RunResult result = scratch.run(command);
    EXPECT_EQ(result.status, 0) << result.err;
    return load_trace(result.out, command).trace.value_or(Trace{});
  }
  void expect_failure(const std::string& command, int status, const std::string& words) const {
    const RunResult result = scratch.run(command);
    EXPECT_EQ(result.status, status) << command;
    EXPECT_NE(result.err.find(words), std::string::npos) << result.err;
    EXPECT_EQ(result.out, "");
  }
  void expect_bad_input(const std::string& input, const std::string& words) const {
    scratch.write("bad.yml", "version: 1\ninputs:\n  - " + input + "\n");
    expect_failure("fx2d-sim crane.yml --inputs bad.yml", 1, words);
  }

  Scratch scratch;
};

TEST_F(Sim, PrintsStepZeroAndEveryKthStep) {
  const Trace trace = trace_of("fx2d-sim - --steps 50 --every 20 < crane.yml");
  EXPECT_EQ(trace.bodies, (std::vector<std::string>{"floor", "crate", "jib"}));
  ASSERT_EQ(trace.samples.size(), 3U);
  EXPECT_EQ(trace.samples[2].step, 40);
  EXPECT_EQ(scratch.run("fx2d-sim crane.yml --steps 0").out,
            "step,body,x,y,angle,vx,vy,omega\n0,floor,10,0.5,0,0,0,0\n0,crate,4,1.5,0,0,0,0\n"
            "0,jib,10,6,0,0,0,0\n");
}

TEST_F(Sim, PlaysAScriptOfVersionOne) {
  const Trace trace =
      trace_of("fx2d-sim crane.yml --inputs crane.inputs.yml --steps 60 --every 30");
  ASSERT_EQ(trace.samples.size(), 3U);
  // 4 N for half a second on 2 kg, and then 2 N s more.
  EXPECT_NEAR(trace.samples[1].states[1].velocity.x, 1, 0.01);
  EXPECT_NEAR(trace.samples[2].states[1].velocity.x, 2, 0.01);
  EXPECT_NEAR(trace.samples[1].states[2].angular_velocity, 0, 0.01);
  EXPECT_NEAR(trace.samples[2].states[2].angular_velocity, -2, 0.01);
}

TEST_F(Sim, AScriptMayBeJsonAndUseIndexes) {
  scratch.write("kick.json",
                R"({"version": 1, "inputs": [{"step": 0, "body": 1, "impulse": [6, 0]}]})");
  const Trace trace = trace_of("fx2d-sim crane.yml --inputs - --steps 1 < kick.json");
  EXPECT_NEAR(trace.samples.at(1).states[1].velocity.x, 3, 0.01);
}

TEST_F(Sim, AScriptsMistakesAreLocatedAndNothingRuns) {
  expect_bad_input(
      "{step: 0, body: crat, torque: 1}",
      "bad.yml:3:21: error: the scene has no body named \"crat\"; did you mean \"crate\"?");
  expect_bad_input("{step: 0, body: 7, torque: 1}", "[out-of-range]");
  expect_bad_input("{step: -1, body: crate, torque: 1}", "[out-of-range]");
  expect_bad_input("{body: crate, torque: 1}", "[missing-key]");
  expect_bad_input("{step: 0, body: crate, forse: [1, 0]}", "did you mean \"force\"?");
  expect_bad_input("{step: 0, joint: slew, target: 1, torque: 1}", "[unknown-input-key]");
  expect_bad_input("{step: 0, body: floor, torque: 1}", "[idle-input]");
  expect_bad_input("", "[wrong-type]");
  scratch.write("later.yml", "version: 2\ninputs: []\n");
  expect_failure("fx2d-sim crane.yml --inputs later.yml", 1, "must be 1 in this release");
  scratch.write("empty.yml", "");
  expect_failure("fx2d-sim crane.yml --inputs empty.yml", 1, "error");
}

TEST_F(Sim, ARepeatedNameMustBeGivenAsAnIndex) {
  scratch.write("twins.json",
                R"({"gravity": 0, "body": [{"name": "a", "type": 2}, {"name": "a"}]})");
  scratch.write("push.yml", "{version: 1, inputs: [{step: 0, body: a, force: [1, 0]}]}");
  expect_failure("fx2d-sim twins.json --inputs push.yml", 1, "2 bodies are named \"a\"");
}

TEST_F(Sim, ARunThatBlowsUpNamesTheBodyAndTheStep) {
  const RunResult result = scratch.run("fx2d-sim hinge_limit.yml --from fx2d-engine");
  EXPECT_EQ(result.status, 1);
  const Trace trace = load_trace(result.out, "out").trace.value_or(Trace{});
  EXPECT_NE(
      result.err.find("unstable: at step " + std::to_string(trace.samples.size()) + ", body \"b\""),
      std::string::npos)
      << result.err;
}

TEST_F(Sim, RefusesWhatItCannotRun) {
  expect_failure("fx2d-sim", 2, "give one scene");
  expect_failure("fx2d-sim missing.yml", 2, "cannot read");
  expect_failure("fx2d-sim crane.yml --inputs missing.yml", 2, "cannot read");
  expect_failure("fx2d-sim crane.yml --every 0", 2, "--every");
  expect_failure("fx2d-sim crane.yml --html ./crane.yml", 2, "which the run uses");
  expect_failure("fx2d-sim crane.inputs.yml", 1, "[unknown-format]");
}

TEST_F(Sim, ThePageReplacesNoFileOfAProject) {
  ASSERT_EQ(scratch.run("cp -r $PROJECT/corpus/demi .").status, 0);
  expect_failure("fx2d-sim demi/demi.project.json --html demi/scenes/yard.scene.json", 2,
                 "which the run uses");
  EXPECT_EQ(scratch.run("diff -r $PROJECT/corpus/demi demi").status, 0);
}

TEST_F(Sim, WritesAPageBesideTheTraceOrInItsPlace) {
  EXPECT_EQ(trace_of("fx2d-sim crane.yml --html run.html").samples.size(), 121U);
  EXPECT_NE(scratch.read("run.html").find("crate"), std::string::npos);
  EXPECT_EQ(scratch.run("fx2d-sim crane.yml --html -").out, scratch.read("run.html"));
}

}  // namespace
}  // namespace fx2dio::testing
