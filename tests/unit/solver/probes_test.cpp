// Each scene in corpus/probes has beside it the trace that Fx2D 85fa718 gave.
#include <gtest/gtest.h>

#include <algorithm>

#include "fx2dio/io.hpp"
#include "fx2dio/trace.hpp"
#include "support/files.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

constexpr double tolerance = 0.05;  // units and rad

Scene probe(const std::string& name) {
  Loaded loaded = load(project_path("corpus/probes/" + name + ".yml"), {Format::fx2d_engine});
  EXPECT_TRUE(loaded) << name;
  return std::move(loaded.scene);
}

/// The largest difference from the engine's trace, in position or in angle.
double error_of(const Scene& scene, const std::string& name) {
  const Trace trace = load_trace(read_text(project_path("corpus/probes/" + name + ".csv")), name)
                          .trace.value_or(Trace{});
  EXPECT_EQ(trace.bodies.size(), scene.bodies.size());
  World world(scene);
  double error = 0;
  for (const Trace::Sample& sample : trace.samples) {
    run_for(world, sample.step - world.steps_taken());
    for (int body = 0; body < std::ssize(sample.states); ++body) {
      const Pose ours = world.state(body).pose;
      const Pose real = sample.states[body].pose;
      error = std::max({error, distance(ours.position, real.position),
                        std::abs(wrapped_angle(ours.angle - real.angle))});
    }
  }
  return world.blow_up() ? unlimited : error;
}

TEST(Probes, FollowTheRealEngine) {
  const auto files = project_files("corpus/probes", ".yml");
  ASSERT_FALSE(files.empty());
  for (const auto& file : files) {
    const std::string name = file.stem().string();
    if (name != "hinge_limit") {
      EXPECT_LT(error_of(probe(name), name), tolerance) << name;
    }
  }
}

TEST(Probes, AHingeLimitIsUnstableOnlyWhileItIsReversed) {
  Scene scene = probe("hinge_limit");
  for (const bool reversed : {true, false}) {
    scene.rules.quirks.hinge_limits_reversed = reversed;
    World world(scene);
    run_for(world, 120);
    EXPECT_EQ(world.blow_up().has_value(), reversed);
  }
}

TEST(Probes, EachQuirkIsWhatMakesItsProbeMatch) {
  for (const auto& [name, quirk] : {std::pair{"friction_two_points", &Quirks::friction_per_point},
                                    {"offset_normal_flip", &Quirks::normals_follow_origins},
                                    {"edge_off_origin", &Quirks::normals_follow_origins},
                                    {"damping", &Quirks::damping_ignored},
                                    {"plank_on_short_edge", &Quirks::lines_meet_vertices_only},
                                    {"plank_on_chain_peak", &Quirks::lines_meet_vertices_only}}) {
    Scene scene = probe(name);
    scene.rules.quirks.*quirk = false;
    EXPECT_GT(error_of(scene, name), tolerance) << name;
  }
}

}  // namespace
}  // namespace fx2dio::testing
