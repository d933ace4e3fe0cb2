#include <algorithm>
#include <map>

#include "fx2dio/trace.hpp"
#include "fx2dio/verify.hpp"
#include "geometry/box_tree.hpp"
#include "scene/labels.hpp"
#include "verify/conclusion.hpp"
#include "verify/figures.hpp"
#include "verify/shift.hpp"

namespace fx2dio {
namespace {

using namespace comparison;

/// Finds each body's rows in a trace of the scene itself, or of a conversion of it, whose bodies
/// have other names and have their origins at their centres of mass.
class TraceMatcher {
 public:
  TraceMatcher(const Scene& scene, const Trace& trace, double reach)
      : scene_(scene),
        trace_(trace),
        reach_(reach),
        rows_(scene.bodies.size(), no_index),
        taken_(trace.bodies.size()) {
    Both<std::vector<Landmark>> landmarks;
    for (const Body& body : scene.bodies) {
      landmarks[0].push_back({world_center(body), 0, plain_name(body.name)});
      if (local_center(body) != Vec2{})
        landmarks[0].push_back({body.pose.position, 0, plain_name(body.name)});
    }
    std::vector<Bounds> starts;
    for (int row = 0; row < std::ssize(trace.bodies); ++row) {
      landmarks[1].push_back({start(row), 0, plain_name(trace.bodies[row])});
      starts.push_back({start(row), start(row)});
    }
    shift_ = find_shift(landmarks, reach);
    tree_ = BoxTree(std::move(starts));
  }

  Vec2 shift() const { return shift_; }

  /// By body; `no_index` where the trace has no such body.
  std::vector<int> rows() {
    const bool same_count = trace_.bodies.size() == rows_.size();
    match_in_place(
        [&](int body, int row) { return same_name(body, row) && (row == body || !same_count); });
    match_in_place([&](int body, int row) { return same_count && row == body; });
    match_in_place([&](int body, int row) { return same_name(body, row); });
    match_in_place([&](int body, int) { return can_move(scene_.bodies[body]); });
    return rows_;
  }

 private:
  Vec2 start(int row) const { return trace_.samples.front().states[row].pose.position; }

  bool same_name(int body, int row) const {
    return plain_name(trace_name(scene_, body)) == plain_name(trace_.bodies[row]);
  }

  template <class Match>
  void match_in_place(const Match& match) {
    for (int body = 0; body < std::ssize(rows_); ++body) {
      if (rows_[body] != no_index) continue;
      std::pair best{unlimited, no_index};
      for (const Vec2 own :
           {scene_.bodies[body].pose.position, world_center(scene_.bodies[body])}) {
        const Vec2 place = own + shift_;
        tree_.for_each_within(Bounds{place, place}.grown(reach_), [&](int row) {
          if (!taken_[row] && match(body, row))
            best = std::min(best, {distance(place, start(row)), row});
          return true;
        });
      }
      rows_[body] = best.second;
      if (best.second != no_index) taken_[best.second] = true;
    }
  }

  const Scene& scene_;
  const Trace& trace_;
  double reach_;
  Vec2 shift_;
  BoxTree tree_;
  std::vector<int> rows_;
  std::vector<bool> taken_;
};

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

/// Rows that no body claimed may be links or pieces, and a trace cannot say.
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
  TraceMatcher matcher(scene, trace, context.scale * Tolerances{}.position / 2);
  const std::vector<int> rows = matcher.rows();

  Trial trial = free_trial(context, options.seconds);
  std::erase_if(trial.tracks,
                [&](const Track& track) { return rows[track.bodies[0]] == no_index; });
  for (Track& track : trial.tracks) track.bodies[1] = track.bodies[0];
  trial.runs[1].recording = recording_of(scene, trace, rows, matcher.shift(), options.seconds);
  trial.times = trial.runs[1].recording.times;
  trial.runs[0] = run_scene(scene, {}, trial.times);
  trial.recorded = true;
  verification.shift = matcher.shift();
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
  point_at_trace(verification.findings, trace, rows, trace_file, scene.rules.steps_per_second);
  conclude(verification);
  return verification;
}

}  // namespace fx2dio
