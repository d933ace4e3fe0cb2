#include <unistd.h>

#include <chrono>

#include "common/command_line.hpp"
#include "common/diagnostics.hpp"
#include "common/overwriting.hpp"
#include "common/replay.hpp"
#include "common/terminal.hpp"
#include "diagnostics/codes/simulation.hpp"
#include "diagnostics/reporter.hpp"
#include "fx2dio/inputs.hpp"
#include "fx2dio/io.hpp"
#include "fx2dio/trace.hpp"
#include "scene/labels.hpp"
#include "scene/limits.hpp"

namespace fx2dio::tools {
namespace {

constexpr int default_steps = 120;

Program program() {
  return {
      .name = "fx2d-sim",
      .summary = "run a level as its own engine would, and print a trace",
      .usages = {"SCENE [options]"},
      .description =
          "Steps a level with the method of its own engine, Box2D's or Fx2D's, and prints the pose "
          "and velocity of each body's origin as CSV, in radians. SCENE may be - for standard "
          "input.",
      .options = {from_option(),
                  scene_option(),
                  {"steps", "N", "how many steps to take (default 120, which is 2 s at 60 Hz)"},
                  {"every", "K", "print step 0 and every K-th step (default 1)"},
                  {"inputs", "FILE", "a script of forces, impulses and motor targets"},
                  {"html", "FILE",
                   "write a page that plays the run back; - takes the trace's place"}},
      .examples = {{"four rows a second for ten seconds",
                    "fx2d-sim level.json --steps 600 --every 15"},
                   {"see what the real Fx2D makes of a file",
                    "fx2d-sim scene.yml --from fx2d-engine --html run.html > run.csv"},
                   {"drive a car", "fx2d-sim car.yml --inputs drive.yml"}},
      .exit_statuses =
          "0: done. 1: the level or the script has errors, or the run blew up. "
          "2: could not run."};
}

struct Request {
  explicit Request(const Arguments& arguments)
      : steps(arguments.integer("steps", 0, limits::steps).value_or(default_steps)),
        every(arguments.integer("every", 1, limits::steps).value_or(1)),
        inputs(arguments.text("inputs")),
        html(arguments.text("html")) {
    if (arguments.paths().size() != 1) throw UsageError("give one scene");
    scene = arguments.paths().front();
    if (scene == "-" && inputs == "-")
      throw UsageError("the scene and the inputs cannot both come from standard input");
  }

  int steps;
  int every;
  std::optional<std::string> inputs;
  std::optional<std::string> html;
  std::filesystem::path scene;
};

/// Keeps enough moments for smooth playback, and few enough for a browser.
class Recorder {
 public:
  Recorder(const Scene& scene, int steps) : scene_(scene) {
    constexpr double most_poses = 1e6;
    constexpr double most_moments_a_second = 30;
    const double stride = std::max(steps * (scene.bodies.size() + 1.0) / most_poses,
                                   scene.rules.steps_per_second / most_moments_a_second);
    stride_ = static_cast<int>(std::clamp<double>(std::ceil(stride), 1, limits::steps));
  }

  void watch(const World& world, bool last) {
    if (world.steps_taken() % stride_ != 0 && !last) return;
    recording_.times.push_back(world.steps_taken() / scene_.rules.steps_per_second);
    std::vector<Pose>& poses = recording_.poses.emplace_back();
    for (int body = 0; body < std::ssize(scene_.bodies); ++body)
      poses.push_back(world.state(body).pose);
  }
  std::string page() const { return replay_page(scene_, recording_); }

 private:
  const Scene& scene_;
  int stride_ = 1;
  Recording recording_;
};

/// Prints rows in large pieces, yet often enough to watch, with the progress below them.
class TracePrinter {
 public:
  TracePrinter(const Scene& scene, const Request& request)
      : request_(request), writer_(scene), wanted_(request.html != "-") {}

  void watch(const World& world) {
    constexpr std::size_t large_piece = 1 << 16;
    if (wanted_ && world.steps_taken() % request_.every == 0) writer_.append(text_, world);
    const bool overdue = Clock::now() > next_update_;
    if (overdue || text_.size() > large_piece) flush();
    if (!overdue) return;
    progress_.show(fmt::format("step {} of {}", world.steps_taken(), request_.steps));
    next_update_ = Clock::now() + update_interval;
  }

  void flush() {
    if (!wanted_ || text_.empty()) return;
    if (isatty(STDOUT_FILENO) != 0) progress_.hide();
    print(text_);
    text_.clear();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds update_interval{250};

  const Request& request_;
  TraceWriter writer_;
  bool wanted_;
  std::string text_{trace_header};
  Progress progress_;
  Clock::time_point next_update_ = Clock::now() + update_interval;
};

void run(World& world, const Scene& scene, const Request& request, InputScript script,
         std::optional<Recorder>& recorder) {
  TracePrinter printer(scene, request);
  while (!world.blow_up()) {
    const bool last = world.steps_taken() == request.steps;
    printer.watch(world);
    if (recorder) recorder->watch(world, last);
    if (last) break;
    script.apply(world);
    world.step();
  }
  printer.flush();
}

std::string runaway_words(const BodyState& state) {
  const double speed = length(state.velocity);
  const double spin = std::abs(state.angular_velocity);
  return std::isfinite(speed + spin + length(state.pose.position))
             ? fmt::format("moves at {:.0f} m/s and turns at {:.0f} rad/s", speed, spin)
             : "has a position or a speed that is not a number";
}

void report(const BlowUp& blow_up, const World& world, const Scene& scene) {
  const Body& body = scene.bodies[blow_up.body];
  const std::string label = body_label(scene, blow_up.body);
  Reporter reporter(scene.sources);
  if (blow_up.heaped) {
    reporter.report<codes::heap_too_large>(body, blow_up.step, label);
  } else {
    reporter.report<codes::unstable_run>(body, blow_up.step, label,
                                         runaway_words(world.state(blow_up.body)));
  }
  print_diagnostics(reporter.diagnostics());
}

ExitStatus simulate(const Arguments& arguments) {
  const Request request(arguments);
  const Loaded loaded = load(request.scene, arguments.load_options());
  print_diagnostics(loaded.diagnostics);
  if (loaded.status == LoadStatus::unreadable) return ExitStatus::could_not_run;
  if (!loaded) return ExitStatus::failed;
  const Scene& scene = loaded.scene;
  refuse_overwriting(arguments, "html", {&scene}, {"inputs"});

  LoadedInputs script{.inputs = std::vector<Input>()};
  if (request.inputs) script = load_inputs(*request.inputs, scene);
  print_diagnostics(script.diagnostics);
  if (!script.inputs) return script.unreadable ? ExitStatus::could_not_run : ExitStatus::failed;

  World world(scene);
  std::optional<Recorder> recorder;
  if (request.html) recorder.emplace(scene, request.steps);
  run(world, scene, request, InputScript(std::move(*script.inputs)), recorder);
  const std::optional<BlowUp> blow_up = world.blow_up();
  if (blow_up) report(*blow_up, world, scene);

  // The page of a run that blew up shows how it came to.
  if (request.html && recorder) {
    const Diagnostics errors = save({{OutputFile{*request.html, recorder->page()}}});
    print_diagnostics(errors);
    if (!errors.empty()) return ExitStatus::could_not_run;
  }
  return blow_up ? ExitStatus::failed : ExitStatus::done;
}

}  // namespace
}  // namespace fx2dio::tools

int main(int argc, char** argv) {
  using namespace fx2dio::tools;
  return run_program(program(), argc, argv, simulate);
}
