#include "verify/motion/partings.hpp"

#include <algorithm>
#include <utility>

#include "scene/labels.hpp"
#include "verify/motion/causes.hpp"
#include "verify/motion/ties.hpp"

namespace fx2dio::comparison {
namespace {

/// For each group of subjects that are tied together, the earliest finding among its members.
class Influence {
 public:
  Influence(const Context& context, const Trial& trial, std::map<int, int> findings)
      : ties_(context, trial), findings_(std::move(findings)) {}

  /// Samples must come in order.
  int finding_for(int subject, int sample) {
    ties_.advance(sample, [&](const Tie& tie) {
      const auto [kept, absorbed] = std::minmax(tie.leaders[0], tie.leaders[1]);
      const auto found = findings_.find(absorbed);
      if (found == findings_.end()) return;
      int& finding = findings_.emplace(kept, found->second).first->second;
      finding = std::min(finding, found->second);
    });
    const auto found = findings_.find(ties_.leader(subject));
    return found == findings_.end() ? no_index : found->second;
  }

  void assign(int subject, int finding) { findings_.emplace(ties_.leader(subject), finding); }

 private:
  Ties ties_;
  std::map<int, int> findings_;  // by leader
};

}  // namespace

Finding PartingLog::finding_of(const Trial& trial, const Parting& parting) const {
  const Track& track = parting.track;
  const auto ball = track.subject - std::ssize(context_.pairing.wholes);
  const Site site{
      .bodies = ball < 0 ? track.bodies : trial.targets[ball],
      .place =
          track.point +
          path_of(trial.runs[0].recording, track.bodies[0], track.point)[parting.sample].position};
  const std::string_view unit = parting.by_angle ? "rad" : "m";
  const double time = trial.times[parting.sample];
  const std::string label = (ball < 0 ? "" : "a ball thrown at ") + label_of(context_, site.bodies);
  Finding finding = finding_at(
      context_, site, codes::motion_differs,
      fmt::format(codes::motion_differs.message, label, time, trial.occasion,
                  std::isfinite(parting.worst) ? fmt::format("{:.3g} {}", parting.worst, unit)
                                               : "immeasurably far",
                  trial.times[parting.worst_sample]));
  finding.stage = trial.stage;
  finding.aspect = trial.name;
  finding.time = time;
  finding.error = std::isfinite(parting.worst) ? parting.worst : 0;
  finding.unit = unit;
  return finding;
}

void PartingLog::add(const Trial& trial, int run, const Judgement& judgement) {
  if (!judgement.partings.empty()) {
    const Causes causes(context_, differences_, trial);
    Influence influence(context_, trial, by_subject_);
    int first_ball = no_index;
    for (const Parting& parting : judgement.partings) {
      const int subject = parting.track.subject;
      if (by_subject_.contains(subject)) continue;
      Finding finding = finding_of(trial, parting);
      finding.run = run;
      int root = influence.finding_for(subject, parting.sample);
      const Difference* cause = root == no_index ? causes.difference_behind(parting) : nullptr;
      if (const auto same = by_cause_.find(cause); same != by_cause_.end()) root = same->second;
      if (root == no_index && cause == nullptr) root = first_ball;

      if (root != no_index) {
        findings_[root].knock_ons.push_back(std::move(finding));
      } else {
        root = static_cast<int>(findings_.size());
        if (cause != nullptr) {
          by_cause_[cause] = root;
          finding.cause_a = cause->finding.diagnostic.position;
          finding.cause_b = cause->finding.position_b;
        } else if (!trial.targets.empty()) {
          first_ball = root;
        }
        finding.cause =
            cause != nullptr ? cause->finding.diagnostic.message : causes.circumstances_of(parting);
        findings_.push_back(std::move(finding));
      }
      by_subject_[subject] = root;
      influence.assign(subject, root);
    }
  }
  if (judgement.blown_side != no_index) add_blow_up(trial, run, judgement.blown_side);
}

void PartingLog::add_blow_up(const Trial& trial, int run, int side) {
  if (std::exchange(blown_up_, true)) return;
  const Scene& scene = *trial.scenes[side];
  const BlowUp blow_up = trial.runs[side].blow_up.value_or(BlowUp{});
  Site site{.place = scene.bodies[blow_up.body].pose.position + context_.offset(side)};
  if (blow_up.body < std::ssize(context_.scene(side).bodies)) site.bodies[side] = blow_up.body;
  const double time = blow_up.step / scene.rules.steps_per_second;
  Finding finding =
      finding_at(context_, site, codes::run_blows_up,
                 fmt::format(codes::run_blows_up.message, body_label(scene, blow_up.body),
                             word_for(side), time, trial.occasion));
  finding.stage = trial.stage;
  finding.time = time;
  finding.run = run;
  findings_.push_back(std::move(finding));
}

}  // namespace fx2dio::comparison
