#include "verify/conclusion.hpp"

#include <algorithm>

#include "parallel/parallel_for.hpp"
#include "verify/motion/partings.hpp"

namespace fx2dio {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 3> names{"equivalent", "different", "inconclusive"};
  return names[static_cast<int>(verdict)];
}

std::string_view name_of(Stage stage) {
  constexpr std::array<std::string_view, 3> names{"structure", "free motion", "probes"};
  return names[static_cast<int>(stage)];
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 4> names{"passed", "failed", "undecided", "not run"};
  return names[static_cast<int>(outcome)];
}

namespace comparison {
namespace {

// With less of the moving bodies' time judged than this, agreement says too little. Kicks are meant
// to stir things up, so less is asked after them.
constexpr double least_judged_free = 0.5;
constexpr double least_judged_probed = 0.25;

/// `body "arm" strays at 0.15 s`
std::string words_for(const Context& context, const Trial& trial, const Parting& stray) {
  return fmt::format("{} strays at {:.2f} s", label_of(context, stray.track.bodies),
                     trial.times[stray.sample]);
}

void add_outcome(const Context& context, Stage stage, const std::vector<Trial>& trials,
                 const std::vector<Judgement>& judgements, Verification& verification) {
  bool failed = false;
  double judged = 0;
  int count = 0;
  int stage_trials = 0;
  std::string first_lost;
  std::string doubt;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const Judgement& judgement = judgements[i];
    if (trials[i].stage != stage) continue;
    ++stage_trials;
    failed |= !judgement.partings.empty() || judgement.blown_side != no_index;
    if (!trials[i].targets.empty()) continue;
    judged += judgement.judged;
    ++count;
    if (first_lost.empty() && !judgement.lost.empty())
      first_lost = "; " + words_for(context, trials[i], judgement.lost.front());
    if (!judgement.doubted.empty()) {
      doubt =
          fmt::format("{} {}, and further than chaos is likely to take it",
                      words_for(context, trials[i], judgement.doubted.front()), trials[i].occasion);
    }
  }
  if (stage_trials == 0) return;
  judged = count == 0 ? 1 : judged / count;
  const bool is_free = stage == Stage::free_motion;
  (is_free ? verification.coverage.free_motion : verification.coverage.kicked) = judged;
  if (doubt.empty() && judged < (is_free ? least_judged_free : least_judged_probed)) {
    doubt = fmt::format(
        "{}, the runs turn chaotic or blow up so soon that only {:.0f}% of the moving bodies' time "
        "could be judged{}",
        is_free ? "in free motion" : "after the kicks", 100 * judged, first_lost);
  }

  Outcome& outcome = verification.outcomes[static_cast<int>(stage)];
  outcome = failed ? Outcome::failed : Outcome::passed;
  if (failed || doubt.empty()) return;
  outcome = Outcome::undecided;
  verification.doubts.push_back(std::move(doubt));
}

void keep(const Context& context, std::vector<Trial>& trials, std::vector<Judgement>& judgements,
          Verification& verification) {
  // Trials may only refer to their scenes, and the runs must outlive those.
  std::map<const Scene*, std::shared_ptr<const Scene>> copies;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    ComparedRun& run = verification.runs.emplace_back(
        ComparedRun{.name = trials[i].name, .shift = context.pairing.shift});
    run.errors = std::move(judgements[i].errors);
    for (const int side : sides) {
      // In empty space the bodies ran without their shapes.
      const Scene* shown =
          trials[i].has_contacts ? trials[i].scenes[side].get() : context.scenes[side];
      std::shared_ptr<const Scene>& copy = copies[shown];
      if (!copy) copy = std::make_shared<const Scene>(*shown);
      run.scenes[side] = copy;
      run.recordings[side] = std::move(trials[i].runs[side].recording);
    }
  }
}

}  // namespace

void add_trials(const Context& context, std::span<const Difference> differences,
                std::vector<Trial> trials, bool keep_runs, Verification& verification) {
  std::vector<Judgement> judgements(trials.size());
  parallel_for(trials.size(), [&](std::size_t i) { judgements[i] = judge(context, trials[i]); });

  if (!verification.coverage.identical) {
    PartingLog log(context, differences);
    for (int i = 0; i < std::ssize(trials); ++i) log.add(trials[i], i, judgements[i]);
    verification.findings = log.take();
    for (const Stage stage : {Stage::free_motion, Stage::probes})
      add_outcome(context, stage, trials, judgements, verification);
  }
  if (keep_runs) keep(context, trials, judgements, verification);
}

void conclude(Verification& verification) {
  const auto any = [&](Outcome outcome) {
    return std::ranges::count(verification.outcomes, outcome) > 0;
  };
  verification.verdict = any(Outcome::undecided) ? Verdict::inconclusive : Verdict::equivalent;
  if (any(Outcome::failed)) verification.verdict = Verdict::different;
}

}  // namespace comparison
}  // namespace fx2dio
