#include "verify/motion/judge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "parallel/parallel_for.hpp"
#include "verify/motion/neighbourhoods.hpp"
#include "verify/motion/ties.hpp"

namespace fx2dio::comparison {
namespace {

/// Follows chaos from body to body. Between engines it passes on only with a new impact, so that a
/// rattling part cannot excuse its whole machine. Within one engine, where the structure has been
/// compared value by value, it takes all that joints and contacts have tied together.
class Contagion {
 public:
  Contagion(const Context& context, const Trial& trial, const std::vector<int>& steady)
      : spreads_by_ties_(context.same_engine),
        ties_(context, trial),
        unsteady_at_(ties_.subject_count(), std::numeric_limits<int>::max()) {
    for (const Track& track : trial.tracks) {
      unsteady_at_[track.subject] = std::min(unsteady_at_[track.subject], steady[track.bodies[0]]);
    }
  }

  /// Samples must come in order.
  bool has_reached(int subject, int sample) {
    ties_.advance(sample, [&](const Tie& tie) {
      if (spreads_by_ties_) {
        const int earliest = std::min(unsteady_at_[tie.leaders[0]], unsteady_at_[tie.leaders[1]]);
        unsteady_at_[tie.leaders[0]] = unsteady_at_[tie.leaders[1]] = earliest;
      } else if (std::min(unsteady_at_[tie.subjects[0]], unsteady_at_[tie.subjects[1]]) <=
                 tie.sample) {
        for (const int each : tie.subjects)
          unsteady_at_[each] = std::min(unsteady_at_[each], tie.sample);
      }
    });
    return unsteady_at_[spreads_by_ties_ ? ties_.leader(subject) : subject] <= sample;
  }

 private:
  bool spreads_by_ties_;
  Ties ties_;
  std::vector<int> unsteady_at_;  // by subject, or by leader where chaos spreads by ties
};

class Judge {
 public:
  Judge(const Context& context, const Trial& trial)
      : context_(context),
        trial_(trial),
        samples_(static_cast<int>(
            std::min(trial.runs[0].recording.times.size(), trial.runs[1].recording.times.size()))),
        steady_(trial.scenes[0]->bodies.size(), samples_) {}

  Judgement run() {
    for (const Track& track : trial_.tracks) note_stray(track);
    std::ranges::stable_sort(strays_, {}, &Parting::sample);
    Judgement judgement{.partings = strays_};
    for (const std::vector<Perturbation>& wave : trial_.perturbations) {
      if (judgement.partings.empty()) break;
      perturb(wave, judgement.partings);
      judgement.partings = unexcused();
    }
    measure(judgement);
    const Both<bool> blown{trial_.runs[0].blow_up.has_value(), trial_.runs[1].blow_up.has_value()};
    if (blown[0] != blown[1] && !trial_.recorded) judgement.blown_side = blown[0] ? 0 : 1;
    return judgement;
  }

 private:
  std::vector<Gap> gaps_of(const Track& track) const {
    Path expected = path_of(trial_.runs[0].recording, track.bodies[0], track.point);
    expected.resize(samples_);
    const Path actual =
        path_of(trial_.runs[1].recording, track.bodies[1], track.point - context_.offset(1));
    std::vector<Gap> gaps = gaps_between(expected, actual, context_.tolerances);
    // A long flight earns a wide tolerance, which must not hide that a wall has ended it.
    for (int i = 1; i < samples_ && !trial_.recorded; ++i) {
      if (is_at_walls(track, 0, i - 1) == is_at_walls(track, 1, i - 1)) continue;
      const auto stride = [&](const Path& path) {
        return Path{{}, {path[i].position - path[i - 1].position}};
      };
      const Gap gap = gaps_between(stride(expected), stride(actual), context_.tolerances)[1];
      gaps[i].distance_share = std::max(gaps[i].distance_share, gap.distance_share);
    }
    return gaps;
  }

  bool is_at_walls(const Track& track, int side, int sample) const {
    const Vec2 origin = trial_.runs[side].recording.poses[sample][track.bodies[side]].position;
    return room_to_walls(*trial_.scenes[side], origin) <= context_.slack;
  }

  void note_stray(const Track& track) {
    const std::vector<Gap> gaps = gaps_of(track);
    for (const Gap& gap : gaps) shares_.push_back(static_cast<float>(gap.share()));
    const auto first = std::ranges::find_if(gaps, [](const Gap& gap) { return gap.share() > 1; });
    if (first == gaps.end()) return;
    const bool by_angle = first->angle_share > first->distance_share;
    const auto error = by_angle ? &Gap::angle : &Gap::distance;
    const auto worst = std::ranges::max_element(first, gaps.end(), {}, error);
    strays_.push_back({track, static_cast<int>(first - gaps.begin()), by_angle, (*worst).*error,
                       static_cast<int>(worst - gaps.begin())});
  }

  /// By body. Only the neighbourhoods of these partings can excuse them.
  std::vector<bool> bystanders_of(const std::vector<Parting>& partings) {
    if (neighbourhoods_.empty()) neighbourhoods_ = neighbourhoods_of(context_, trial_);
    std::vector<bool> concerned(neighbourhoods_.size());
    for (const Parting& parting : partings)
      concerned[neighbourhoods_[parting.track.bodies[0]]] = true;
    std::vector<bool> bystanders(concerned.size());
    for (std::size_t body = 0; body < bystanders.size(); ++body) {
      bystanders[body] = trial_.scenes[0]->bodies[body].type == BodyType::dynamic &&
                         !concerned[neighbourhoods_[body]];
    }
    return bystanders;
  }

  void perturb(const std::vector<Perturbation>& wave, const std::vector<Parting>& partings) {
    const int samples = partings.back().sample + 1;
    const std::vector<bool> bystanders = bystanders_of(partings);
    std::vector<std::vector<int>> results(wave.size());
    parallel_for(wave.size(), [&](std::size_t i) {
      results[i] = steady_samples(*trial_.scenes[0], trial_.kicks[0], trial_.runs[0].recording,
                                  context_.tolerances, wave[i], samples, bystanders);
    });
    for (const std::vector<int>& result : results) {
      for (std::size_t body = 0; body < result.size(); ++body) {
        if (result[body] < samples) steady_[body] = std::min(steady_[body], result[body]);
      }
    }
  }

  /// A stray is excused once its body is unsteady, or chaos has reached it from another.
  std::vector<Parting> unexcused() {
    Contagion contagion(context_, trial_, steady_);
    std::set<int> parted;
    std::vector<Parting> partings;
    lost_at_.clear();
    for (const Parting& stray : strays_) {
      const int subject = stray.track.subject;
      if (parted.contains(subject) || lost_at_.contains(subject)) continue;
      if (contagion.has_reached(subject, stray.sample)) {
        lost_at_[subject] = stray.sample;
      } else {
        parted.insert(subject);
        partings.push_back(stray);
      }
    }
    return partings;
  }

  void measure(Judgement& judgement) const {
    judgement.errors.assign(samples_, 0);
    std::map<int, int> judged_samples;
    const float* shares = shares_.data();
    for (const Track& track : trial_.tracks) {
      const auto lost = lost_at_.find(track.subject);
      const int judged = judged_samples[track.subject] =
          lost == lost_at_.end() ? samples_ : lost->second;
      for (int i = 0; i < judged; ++i)
        judgement.errors[i] = std::max<double>(judgement.errors[i], shares[i]);
      shares += samples_;
    }
    if (judged_samples.empty()) return;
    double seconds = 0;
    for (const auto& [subject, judged] : judged_samples)
      seconds += trial_.times[std::max(judged - 1, 0)];
    judgement.judged = seconds / (trial_.times.back() * static_cast<double>(judged_samples.size()));
  }

  const Context& context_;
  const Trial& trial_;
  int samples_;                      // that both runs have
  std::vector<float> shares_;        // of the tolerance, by track and then by sample
  std::vector<int> steady_;          // by body of A
  std::vector<int> neighbourhoods_;  // likewise, once they are needed
  std::vector<Parting> strays_;      // the earliest first
  std::map<int, int> lost_at_;       // by subject, the sample of a stray that chaos excuses
};

}  // namespace

Judgement judge(const Context& context, const Trial& trial) { return Judge(context, trial).run(); }

}  // namespace fx2dio::comparison
