// Times two seconds of each scene, with sleeping off, under both methods and in Box2D 2.4.
// Arguments that are not Google Benchmark's are further levels to time.
#include <benchmark/benchmark.h>

#include <iostream>

#include "benchmark/peers/box2d_world.hpp"
#include "fx2dio/io.hpp"
#include "support/solver_scenes.hpp"

namespace fx2dio::testing {
namespace {

constexpr int steps = 120;

Pose pose_in(const World& world, int body) { return world.state(body).pose; }
Pose pose_in(const Box2dWorld& world, int body) { return world.pose(body); }

/// Building the world is part of the time.
template <class Engine>
void time_run(benchmark::State& state, const Scene& scene) {
  for ([[maybe_unused]] auto _ : state) {
    Engine world(scene);
    for (int step = 0; step < steps; ++step) world.step();
    state.counters["drift"] = drift_of(scene, [&](int body) { return pose_in(world, body); });
  }
}

void add_scene(const std::string& name, Scene scene) {
  scene.rules.allow_sleep = false;
  for (Body& body : scene.bodies) body.awake = true;
  const auto add = [&](const char* engine, auto run) {
    benchmark::RegisterBenchmark((name + engine).c_str(), run, scene)
        ->Unit(benchmark::kMillisecond);
  };
  const bool impulse = scene.rules.method == Method::impulse;
  add(impulse ? "/impulse" : "/xpbd", time_run<World>);
  if (impulse && Box2dWorld(scene).is_whole()) add("/box2d", time_run<Box2dWorld>);
}

void add_made_scenes(Method method) {
  for (const int rows : {4, 8, 14, 45, 141})
    add_scene("pyramid/" + std::to_string(rows * (rows + 1) / 2), pyramid_scene(method, rows));
  for (const int bodies : {10, 100, 1000, 10000}) {
    add_scene("pile/" + std::to_string(bodies), pile_scene(method, bodies));
    add_scene("chains/" + std::to_string(bodies), chains_scene(method, bodies));
  }
}

}  // namespace
}  // namespace fx2dio::testing

int main(int argc, char** argv) {
  using namespace fx2dio;
  benchmark::Initialize(&argc, argv);
  for (const std::string path : std::span(argv + 1, argc - 1)) {
    Loaded loaded = load(path);
    if (!loaded) {
      std::cerr << "cannot load " << path << '\n';
      return 2;
    }
    testing::add_scene(path, std::move(loaded.scene));
  }
  if (argc == 1) {
    for (const Method method : {Method::impulse, Method::xpbd}) testing::add_made_scenes(method);
  }
  benchmark::RunSpecifiedBenchmarks();
}
