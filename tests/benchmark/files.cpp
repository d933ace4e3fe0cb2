// Loading and converting, each beside the bare parser of its input.
#include <benchmark/benchmark.h>
#include <malloc.h>
#include <yaml-cpp/yaml.h>

#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>

#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

double status_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != key) continue;
  double kibibytes = 0;
  status >> kibibytes;
  return 1024 * kibibytes;
}

/// How far resident memory rises during the work.
double peak_bytes(const std::function<void()>& work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";  // forgets the peak so far
  const double before = status_bytes("VmRSS:");
  work();
  return status_bytes("VmHWM:") - before;
}

using Work = void (*)(const std::string& text);

void measure(benchmark::State& state, std::string (*level)(int), Work work) {
  const std::string text = level(static_cast<int>(state.range(0)));
  state.counters["peak/file"] = peak_bytes([&] { work(text); }) / static_cast<double>(text.size());
  state.counters["file"] = static_cast<double>(text.size());
  while (state.KeepRunning()) work(text);
}

void parse_json(const std::string& text) { benchmark::DoNotOptimize(nlohmann::json::parse(text)); }
void parse_yaml(const std::string& text) { benchmark::DoNotOptimize(YAML::Load(text)); }
void load_level(const std::string& text) { benchmark::DoNotOptimize(scene_from(text)); }
template <Format To>
void convert_level(const std::string& text) {
  benchmark::DoNotOptimize(converted_text(scene_from(text), To));
}

void add(const char* name, std::string (*level)(int), Work work, int bodies) {
  benchmark::RegisterBenchmark(name, measure, level, work)
      ->Arg(bodies / 10)
      ->Arg(bodies)
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace fx2dio::testing

int main(int argc, char** argv) {
  using namespace fx2dio;
  using namespace fx2dio::testing;
  constexpr int bodies = 4000;
  add("json/bare_parse", large_rube_level, parse_json, bodies);
  add("json/load", large_rube_level, load_level, bodies);
  add("json/to_fx2d", large_rube_level, convert_level<Format::fx2d>, bodies);
  add("json/to_rube", large_rube_level, convert_level<Format::rube>, bodies);
  add("yaml/bare_parse", large_fx2d_level, parse_yaml, bodies);
  add("yaml/load", large_fx2d_level, load_level, bodies);
  add("yaml/to_rube", large_fx2d_level, convert_level<Format::rube>, bodies);
  add("ten_times/json/load", large_rube_level, load_level, 10 * bodies);
  add("ten_times/yaml/load", large_fx2d_level, load_level, 10 * bodies);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
