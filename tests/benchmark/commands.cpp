// Every command as a whole process: on a sample, on generated levels of two sizes ten times apart,
// and on any R.U.B.E levels that are named on the command line.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <array>

#include "support/files.hpp"
#include "support/levels.hpp"

namespace fx2dio::testing {
namespace {

struct Command {
  const char* name;
  const char* line;             ///< reads in.json
  int bodies;                   ///< in the smaller generated level
  const char* before = "true";  ///< run once, untimed
};

constexpr int like_a_large_real_level = 2500;  // bodies, in 1.5 MB
constexpr int tenth_of_what_fx2d_holds = 400;

constexpr const char* to_fx2d = "fx2d-convert in.json in.yml --effort 0";

constexpr std::array commands{
    Command{"convert/fx2d", "fx2d-convert in.json out.yml", tenth_of_what_fx2d_holds},
    Command{"convert/rube", "fx2d-convert in.json out.json", like_a_large_real_level},
    Command{"convert/demi", "fx2d-convert in.json demi.project.json", like_a_large_real_level},
    Command{"convert/rayon", "fx2d-convert in.json out.yaml --to rayon", like_a_large_real_level},
    Command{"convert/layers", "fx2d-convert in.json out.layers.json", like_a_large_real_level},
    Command{"convert/reskate", "fx2d-convert in.json out.luau --body 1", like_a_large_real_level},
    Command{"convert/back", "fx2d-convert in.yml out.json", tenth_of_what_fx2d_holds, to_fx2d},
    Command{"lint", "fx2d-lint in.json", like_a_large_real_level},
    Command{"inspect", "fx2d-inspect in.json --svg out.svg", like_a_large_real_level},
    Command{"sim", "fx2d-sim in.json --steps 120 --every 15", like_a_large_real_level},
    Command{"verify", "fx2d-verify in.json in.yml", tenth_of_what_fx2d_holds, to_fx2d},
    Command{"convert/verify", "fx2d-convert in.json out.yml --verify", tenth_of_what_fx2d_holds},
};

/// The processor time of all the commands so far.
double children_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/// GNU time measures memory, since a child's peak memory would otherwise start from this process's.
void measure(benchmark::State& state, const Command& command, const std::string& level) {
  const Scratch folder;
  folder.write("in.json", level);
  if (folder.run(command.before).status != 0) return state.SkipWithError("it has no input");
  const std::string line =
      fmt::format("/usr/bin/time -q -o cost -f %M {} >/dev/null", command.line);
  while (state.KeepRunning()) {
    const double before = children_seconds();
    if (folder.run(line).status == 2) state.SkipWithError("the command could not run");
    state.SetIterationTime(children_seconds() - before);
  }
  state.counters["peak_MB"] = std::stod(folder.read("cost")) / 1024;
}

void add(const Command& command, const std::string& input, const std::string& level) {
  benchmark::RegisterBenchmark(fmt::format("{}/{}", command.name, input).c_str(), measure, command,
                               level)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace fx2dio::testing

int main(int argc, char** argv) {
  using namespace fx2dio::testing;
  benchmark::Initialize(&argc, argv);
  for (const Command& command : commands) {
    add(command, "sample", read_text(project_path("corpus/samples/cart.json")));
    for (const int bodies : {command.bodies, 10 * command.bodies}) {
      add(command, std::to_string(bodies), large_rube_level(bodies));
    }
    for (int i = 1; i < argc; ++i) {
      add(command, std::filesystem::path(argv[i]).filename(), read_text(argv[i]));
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}
