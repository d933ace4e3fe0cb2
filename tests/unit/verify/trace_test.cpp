#include "fx2dio/io.hpp"
#include "scene/edit.hpp"
#include "scenes.hpp"
#include "support/files.hpp"

namespace fx2dio::testing {
namespace {

using ::testing::HasSubstr;

Trace trace_from(std::string text) {
  LoadedTrace loaded = load_trace(std::move(text), "run.csv");
  if (!loaded.trace) throw std::runtime_error("the trace does not load");
  return *loaded.trace;
}

Trace trace_of(const Scene& scene) {
  World world(scene);
  std::string text(trace_header);
  for (int sample = 0; sample <= 8; ++sample) {
    TraceWriter(scene).append(text, world);
    run_for(world, 15);
  }
  return trace_from(text);
}

Scene probe(const std::string& name, Format reading) {
  return load(project_path("corpus/probes/" + name + ".yml"), {reading}).scene;
}

TEST(Trace, EveryProbeFollowsTheRealEngine) {
  for (const auto& path : project_files("corpus/probes", ".csv")) {
    const Verification verification =
        verify(probe(path.stem(), Format::fx2d_engine), trace_from(read_text(path)), "run.csv");
    EXPECT_NE(verification.verdict, Verdict::different) << path << story_of(verification);
  }
}

TEST(Trace, TheManualsReadingDoesNotFollowTheRealEngine) {
  const Trace real = trace_from(read_text(project_path("corpus/probes/damping.csv")));
  const Verification verification = verify(probe("damping", Format::fx2d_manual), real, "run.csv");
  ASSERT_EQ(verification.verdict, Verdict::different);
  EXPECT_EQ(verification.findings[0].position_b.file, "run.csv");
  EXPECT_GT(verification.findings[0].position_b.line, 1);
}

TEST(Trace, MayBeOfAShiftedAndRenamedCopyWithOtherOrigins) {
  Scene copy = Yard::scene();
  std::vector<Pose> frames;
  for (Body& body : copy.bodies) {
    body.name = "entity_" + std::to_string(frames.size());
    frames.push_back({body.pose.position + Vec2{1, 2.0 * static_cast<double>(frames.size())}, 0.7});
  }
  Scene scene = Yard::scene();
  reframe_bodies(scene, frames);
  shift_scene(copy, {30, 10});

  const Verification verification = verify(scene, trace_of(copy), "run.csv");
  EXPECT_EQ(verification.verdict, Verdict::equivalent) << story_of(verification);
  EXPECT_EQ(verification.coverage.paired_bodies, 3);
}

TEST(Trace, ABodyOnOneSideOnlyIsAFinding) {
  Scene more = Yard::scene();
  more.bodies[add_dynamic(more, box(1, 1), {{-15, 4}})].name = "extra";
  EXPECT_THAT(story_of(verify(more, trace_of(Yard::scene()), "run.csv")),
              HasSubstr("\"extra\" is here but not"));
  EXPECT_THAT(story_of(verify(Yard::scene(), trace_of(more), "run.csv")),
              HasSubstr("\"extra\" is in the trace but not"));
}

TEST(Trace, WhatIsNoNumberDiffersAndOneSampleDecidesNothing) {
  Trace trace = trace_of(Yard::scene());
  trace.samples[1].states[Yard::crate].pose.position.x = std::nan("");
  EXPECT_THAT(story_of(verify(Yard::scene(), trace, "run.csv")),
              HasSubstr("\"crate\" parts at 0.25 s"));
  trace.samples.resize(1);
  EXPECT_EQ(verify(Yard::scene(), trace, "run.csv").verdict, Verdict::inconclusive);
}

}  // namespace
}  // namespace fx2dio::testing
