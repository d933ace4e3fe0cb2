#include <algorithm>

#include "fx2dio/trace.hpp"
#include "fx2dio/verify.hpp"
#include "scene/labels.hpp"
#include "verify/conclusion.hpp"
#include "verify/pairing/trace_pairing.hpp"

namespace fx2dio {
namespace {

using namespace comparison;

/// The trace as a run of the scene's own bodies. One that it lacks stands still.
Recording recording_of(const Scene& scene, const Trace& trace, const std::vector<int>& rows,
                       Vec2 shift, double seconds) {
  Recording recording;
  const Trace::Sample& first = trace.samples.front();
  for (const Trace::Sample& sample : trace.samples) {
    const double time = sample.step / scene.rules.steps_per_second;
    if (time > seconds * (1 + 1e-9) && recording.times.size() > 1) break;
    recording.times.push_back(time);
    std::vector<Pose>& poses = recording.poses.emplace_back();
    for (std::size_t body = 0; body < rows.size(); ++body) {
      Pose& pose = poses.emplace_back(scene.bodies[body].pose);
      if (rows[body] == no_index) continue;
      const Pose within =
          to_local(first.states[rows[body]].pose, Pose{pose.position + shift, pose.angle});
      pose = to_world(sample.states[rows[body]].pose, within);
      pose.position -= shift;
    }
  }
  return recording;
}

void add_unpaired(const Context& context, const std::vector<int>& rows,
                  Verification& verification) {
  const Scene& scene = context.scene(0);
  for (int body = 0; body < std::ssize(rows); ++body) {
    if (!can_move(scene.bodies[body])) continue;
    ++verification.coverage.bodies;
    if (rows[body] != no_index) {
      ++verification.coverage.paired_bodies;
      continue;
    }
    const Site site{.bodies = {body, no_index}, .place = world_center(scene.bodies[body])};
    verification.findings.push_back(
        finding_at(context, site, codes::body_unpaired,
                   fmt::format(codes::body_unpaired.message, body_label(scene, body), "here",
                               "at that place in the trace")));
    verification.outcomes[static_cast<int>(Stage::structure)] = Outcome::failed;
  }
}

void add_strangers(const Context& context, const Trace& trace, const std::vector<int>& rows,
                   Verification& verification) {
  for (const int row : rows) {
    const std::string& name = trace.bodies[row];
    Finding& finding = verification.findings.emplace_back(finding_at(
        context, {.place = trace.samples.front().states[row].pose.position}, codes::body_unpaired,
        fmt::format(codes::body_unpaired.message, fmt::format("body \"{}\"", name), "in the trace",
                    "at that place here")));
    finding.diagnostic.object = name;
    verification.outcomes[static_cast<int>(Stage::structure)] = Outcome::failed;
  }
}

void point_at_trace(std::vector<Finding>& findings, const Trace& trace,
                    const std::vector<int>& rows, const std::string& name, double rate) {
  for (Finding& finding : findings) {
    finding.position_b = {.file = name};
    if (finding.time && finding.body_a != no_index && rows[finding.body_a] != no_index) {
      const auto step = static_cast<int>(std::lround(*finding.time * rate));
      const auto sample = std::ranges::lower_bound(trace.samples, step, {}, &Trace::Sample::step) -
                          trace.samples.begin();
      finding.position_b.line =
          static_cast<int>(2 + sample * std::ssize(trace.bodies) + rows[finding.body_a]);
      finding.position_b.column = 1;
    }
    point_at_trace(finding.knock_ons, trace, rows, name, rate);
  }
}

}  // namespace

Verification verify(const Scene& scene, const Trace& trace, const std::string& trace_file,
                    const VerifyOptions& options) {
  Verification verification;
  if (trace.samples.size() < 2 || trace.samples.front().step != 0) {
    verification.doubts.emplace_back("the trace needs step 0 and at least one later step");
    verification.outcomes[static_cast<int>(Stage::free_motion)] = Outcome::undecided;
    return verification;
  }
  Context context(scene, scene, options.tolerances);
  context.same_engine = false;  // a trace may come from any
  const TracePairing pairing = pair_rows(scene, trace, pairing_reach(context.scale));
  const std::vector<int>& rows = pairing.rows;

  Trial trial = free_trial(context, options.seconds);
  std::erase_if(trial.tracks,
                [&](const Track& track) { return rows[track.bodies[0]] == no_index; });
  for (Track& track : trial.tracks) track.bodies[1] = track.bodies[0];
  trial.runs[1].recording = recording_of(scene, trace, rows, pairing.shift, options.seconds);
  trial.times = trial.runs[1].recording.times;
  trial.runs[0] = run_scene(scene, {}, trial.times);
  trial.recorded = true;
  verification.shift = pairing.shift;
  verification.coverage.seconds = trial.times.back();

  std::vector<Trial> trials;
  trials.push_back(std::move(trial));
  add_trials(context, {}, std::move(trials), options.keep_runs, verification);
  for (ComparedRun& run : verification.runs) {
    Scene traced = scene;
    traced.sources = {std::make_shared<const SourceFile>(trace_file, "")};
    run.scenes[1] = std::make_shared<const Scene>(std::move(traced));
  }
  add_unpaired(context, rows, verification);
  add_strangers(context, trace, pairing.strangers, verification);
  point_at_trace(verification.findings, trace, rows, trace_file, scene.rules.steps_per_second);
  conclude(verification);
  return verification;
}

}  // namespace fx2dio
