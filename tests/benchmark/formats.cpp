// Each format's reader, lowering and writer on one level, as time for each body.
#include <benchmark/benchmark.h>

#include "formats/handler.hpp"
#include "formats/reskate/reskate.hpp"
#include "lowering/lowering.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

Scene level_of(int bodies, Format format) {
  Scene scene = scene_from(large_rube_level(bodies));
  for (Body& body : scene.bodies) {
    if (format == Format::reskate) body.mass = {.mass = 10, .inertia = 1};  // within its limits
  }
  start_lineage(scene);
  return scene;
}

Scene lowered(Scene scene, const ConvertOptions& options) {
  Reporter reporter;
  Chooser chooser;
  Report report;
  Lowering lowering{options, reporter, chooser, report};
  handler_for(options.to).lower(scene, lowering);
  if (reporter.failed()) throw std::runtime_error(reporter.diagnostics().back().message);
  return scene;
}

std::vector<OutputFile> written(const Scene& scene, const ConvertOptions& options) {
  Reporter reporter;
  WriteContext context{options, reporter};
  return handler_for(options.to).write(scene, context);
}

template <class Work>
void per_body(benchmark::State& state, Work work) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  state.counters["per_body"] = {
      static_cast<double>(state.range(0)),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void time_lowering(benchmark::State& state, Format format) {
  const Scene scene = level_of(static_cast<int>(state.range(0)), format);
  per_body(state, [&] { return lowered(scene, {.to = format}); });
}

void time_writing(benchmark::State& state, Format format) {
  const ConvertOptions options{.to = format};
  const Scene scene = lowered(level_of(static_cast<int>(state.range(0)), format), options);
  per_body(state, [&] { return written(scene, options); });
}

/// Reads what the format's own writer gives, so that every reader gets the same level.
void time_reading(benchmark::State& state, Format format) {
  const ConvertOptions options{.to = format};
  const Scene scene = lowered(level_of(static_cast<int>(state.range(0)), format), options);
  const std::string text = written(scene, options).front().text;
  per_body(state, [&] { return scene_from(text, format); });
}

/// A RayON file of its own holds 1,000 objects at most, and each that is read is one body.
void time_reading_rayon(benchmark::State& state) {
  std::string text = "materials:\n  - { name: grey }\ngeometry:\n";
  for (int i = 0; i < state.range(0); ++i) {
    text += fmt::format(
        "  - {{ type: sphere, material: grey, center: [{}.5, 1.25, 0], radius: 0.5 }}\n", i);
  }
  per_body(state, [&] { return scene_from(text); });
}

void add(std::string_view step, void (*time)(benchmark::State&, Format), Format format) {
  const std::string name = fmt::format("{}/{}", step, name_of(format));
  auto* entry = benchmark::RegisterBenchmark(name.c_str(), time, format);
  if (format == Format::rube || format == Format::reskate) entry->Arg(reskate::max_bodies);
  if (format != Format::reskate) entry->Arg(100)->Arg(4000);
}

}  // namespace
}  // namespace fx2dio::testing

int main(int argc, char** argv) {
  using namespace fx2dio;
  using namespace fx2dio::testing;
  for (const Format format : {Format::rube, Format::layers, Format::demi}) {
    add("read", time_reading, format);
  }
  benchmark::RegisterBenchmark("read/rayon", time_reading_rayon)->Arg(100)->Arg(1000);
  for (const Format format :
       {Format::rube, Format::layers, Format::demi, Format::rayon, Format::reskate}) {
    add("lower", time_lowering, format);
    add("write", time_writing, format);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
