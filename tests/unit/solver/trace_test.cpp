#include "fx2dio/trace.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

Trace read(const std::string& text) {
  LoadedTrace loaded = load_trace(text, "run.csv");
  EXPECT_TRUE(loaded.diagnostics.empty()) << loaded.diagnostics.front().message;
  return loaded.trace.value_or(Trace{});
}

std::string complaint(const std::string& text) {
  const LoadedTrace loaded = load_trace(text, "run.csv");
  if (loaded.trace || loaded.diagnostics.size() != 1) return "not one error";
  const auto& [code, severity, message, position, object] = loaded.diagnostics.front();
  return std::to_string(position.line) + ":" + std::to_string(position.column) + " " + message;
}

TEST(Trace, AwkwardNamesStayOneHarmlessField) {
  Scene scene;
  for (const char* name : {"plain", "", "a,\"b\"", " padded ", "=1+1", "two\nlines\x1b"})
    scene.bodies.emplace_back().name = name;
  std::string text(trace_header);
  TraceWriter(scene).append(text, World(scene));
  EXPECT_EQ(std::ranges::count(text, '\n'), 7);
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
  EXPECT_EQ(read(text).bodies, (std::vector<std::string>{"plain", "1", "a,\"b\"", " padded ",
                                                         "'=1+1", trace_name(scene, 5)}));
}

TEST(Trace, AnglesAreAsEachEngineGivesThem) {
  for (const Method method : {Method::impulse, Method::xpbd}) {
    Scene scene = empty_scene(method);
    scene.bodies[add_dynamic(scene, box(1, 1))].angular_velocity = 5;
    World world(scene);
    run_for(world, 60);
    std::string text(trace_header);
    TraceWriter(scene).append(text, world);
    const Trace::Sample sample = read(text).samples.at(0);
    EXPECT_EQ(sample.step, 60);
    EXPECT_NEAR(sample.states.at(0).pose.angle, method == Method::xpbd ? 5 - 2 * pi : 5, 1e-3);
  }
}

TEST(Trace, ReadsWhatSpreadsheetsAndOtherProgramsWrite) {
  const std::string text =
      "\xEF\xBB\xBF\r\n\"Body\", Step, angle,x,y,note\r\n\r\nball, 0 ,+0.5,1e1,-2,hi\r\n,,,,,\r\n"
      "ball,15.0,-nan,inf,3,";
  EXPECT_TRUE(is_trace(text));
  const Trace trace = read(text);
  ASSERT_EQ(trace.samples.size(), 2U);
  EXPECT_EQ(trace.samples[0].states[0].pose, (Pose{{10, -2}, 0.5}));
  EXPECT_EQ(trace.samples[1].step, 15);
  EXPECT_TRUE(std::isnan(trace.samples[1].states[0].pose.angle));
}

TEST(Trace, TabsMayPartTheFields) {
  EXPECT_EQ(read("step\tbody\tx\ty\tangle\n0\ta,b\t1\t2\t3").bodies,
            std::vector<std::string>{"a,b"});
}

TEST(Trace, TheFirstReleasesSampleStillOpens) {
  const Trace trace = read(read_text(project_path("corpus/runs/crane.csv")));
  ASSERT_EQ(trace.samples.size(), 5U);
  EXPECT_NEAR(trace.samples.back().states.at(2).angular_velocity, -2, 0.01);
}

TEST(Trace, AScenesTextIsNoTrace) {
  for (const char* text : {"", R"({"stepsPerSecond":60,"body":[]})", "# step, body\nscene: {}"})
    EXPECT_FALSE(is_trace(text)) << text;
}

TEST(Trace, MistakesAreLocated) {
  const std::string start = "step,body,x,y,angle\n0,a,0,0,0\n0,b,0,0,0\n";
  EXPECT_EQ(complaint("step;body;x;y;angle\n0;a;1,5;0;0"),
            "2:5 \"x\" must be a number, not \"1,5\"");
  EXPECT_EQ(complaint("step,body,x,y\n"), "1:1 the header has no column \"angle\"");
  EXPECT_EQ(complaint("step,body,x,y,angle\n"), "1:1 the trace has no rows");
  EXPECT_EQ(complaint(start + "1,a,far,0,0"), "4:5 \"x\" must be a number, not \"far\"");
  EXPECT_EQ(complaint(start + "1,a,0,0"), "4:1 the row has 4 fields, but the header has 5");
  EXPECT_EQ(complaint(start + "1,\"a,0,0,0"), "4:3 this quote is never closed");
  EXPECT_EQ(complaint(start + "1,b,0,0,0"),
            "4:3 \"body\" must be \"a\", as at the first step, not \"b\"");
  EXPECT_EQ(complaint(start + "1,a,0,0,0"),
            "4:1 step 1 ends after 1 row, but the first step has 2");
  EXPECT_EQ(complaint(start + "5,a,0,0,0\n5,b,0,0,0\n2,a,0,0,0"),
            "6:1 \"step\" must be 5 or later, not \"2\"");
}

}  // namespace
}  // namespace fx2dio::testing
