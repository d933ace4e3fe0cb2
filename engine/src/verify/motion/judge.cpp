#include "verify/motion/judge.hpp"

#include <algorithm>
#include <set>

#include "parallel/parallel_for.hpp"
#include "verify/motion/neighbourhoods.hpp"
#include "verify/motion/ties.hpp"

namespace fx2dio::comparison {
namespace {

// A stray's excess is how far it goes beyond the tolerances, in spreads of the perturbed runs.
// Copies of real levels stay under the first of these; beyond the second, chaos is no explanation.
constexpr double doubtful_excess = 2;
constexpr double decisive_excess = 4;

/// Follows chaos from body to body. Between engines it passes on only with a new impact, so that a
/// rattling part cannot excuse its whole machine. Within one engine, where the structure has been
/// compared value by value, it takes all that joints and contacts have tied together.
class Contagion {
 public:
  Contagion(const Context& context, const Trial& trial, const std::vector<Spread>& spreads)
      : spreads_by_ties_(context.same_engine), ties_(context, trial) {
    for (const Spread& spread : spreads) unsteady_at_.push_back(steady_length(spread));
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

/// A track that goes beyond the tolerances.
struct Stray {
  Parting parting;
  std::vector<Gap> gaps;
};

bool is_stray(const Gap& gap) { return gap.share() > 1; }

class Judge {
 public:
  Judge(const Context& context, const Trial& trial)
      : context_(context),
        trial_(trial),
        samples_(static_cast<int>(std::min(trial.runs[0].recording.times.size(),
                                           trial.runs[1].recording.times.size()))) {}

  Judgement run() {
    for (const Track& track : trial_.tracks) follow(track);
    std::ranges::stable_sort(strays_, {}, [](const Stray& stray) { return stray.parting.sample; });
    Judgement judgement;
    for (const Stray& stray : strays_) judgement.partings.push_back(stray.parting);
    for (const std::vector<Perturbation>& wave : trial_.perturbations) {
      if (judgement.partings.empty() && judgement.doubted.empty()) break;
      perturb(wave, bystanders_of(judgement));
      judgement = sort_out_strays();
    }
    measure(judgement);
    const Both<bool> blown{trial_.runs[0].blow_up.has_value(), trial_.runs[1].blow_up.has_value()};
    if (blown[0] != blown[1] && !trial_.recorded) judgement.blown_side = blown[0] ? 0 : 1;
    return judgement;
  }

 private:
  /// A long flight earns a wide tolerance, which must not hide that a wall has ended it.
  std::vector<Gap> with_walls(std::vector<Gap> gaps, const Track& track,
                              const Both<Path>& paths) const {
    for (int i = 1; i < samples_ && !trial_.recorded; ++i) {
      if (is_at_walls(track, 0, i - 1) == is_at_walls(track, 1, i - 1)) continue;
      const auto stride = [&](const Path& path) {
        return Path{{}, {path[i].position - path[i - 1].position}};
      };
      const Gap gap = gaps_between(stride(paths[0]), stride(paths[1]), context_.tolerances)[1];
      gaps[i].distance_share = std::max(gaps[i].distance_share, gap.distance_share);
    }
    return gaps;
  }

  bool is_at_walls(const Track& track, int side, int sample) const {
    const Vec2 origin = trial_.runs[side].recording.poses[sample][track.bodies[side]].position;
    return room_to_walls(*trial_.scenes[side], origin) <= context_.slack;
  }

  void follow(const Track& track) {
    Both<Path> paths{
        path_of(trial_.runs[0].recording, track.bodies[0], track.point),
        path_of(trial_.runs[1].recording, track.bodies[1], track.point - context_.offset(1))};
    paths[0].resize(samples_);
    std::vector<Gap> plain = gaps_between(paths[0], paths[1], context_.tolerances);
    const std::vector<Gap> gaps = with_walls(plain, track, paths);
    for (const Gap& gap : gaps) shares_.push_back(static_cast<float>(gap.share()));
    const auto first = std::ranges::find_if(gaps, is_stray);
    if (first != gaps.end() ||
        std::ranges::any_of(gaps_between(Path(samples_), paths[0], context_.tolerances), is_stray))
      movers_.insert(track.subject);
    if (first == gaps.end()) return;
    const bool by_angle = first->angle_share > first->distance_share;
    const auto error = by_angle ? &Gap::angle : &Gap::distance;
    const auto worst = std::ranges::max_element(first, gaps.end(), {}, error);
    strays_.push_back({{track, static_cast<int>(first - gaps.begin()), by_angle, (*worst).*error,
                        static_cast<int>(worst - gaps.begin())},
                       std::move(plain)});
  }

  /// By body. Only the neighbourhoods of the strays that are left can excuse them.
  std::vector<bool> bystanders_of(const Judgement& judgement) {
    if (neighbourhoods_.empty()) neighbourhoods_ = neighbourhoods_of(context_, trial_);
    std::vector<bool> concerned(neighbourhoods_.size());
    for (const auto* left : {&judgement.partings, &judgement.doubted}) {
      for (const Parting& parting : *left)
        concerned[neighbourhoods_[parting.track.bodies[0]]] = true;
    }
    std::vector<bool> bystanders(concerned.size());
    for (std::size_t body = 0; body < bystanders.size(); ++body) {
      bystanders[body] = trial_.scenes[0]->bodies[body].type == BodyType::dynamic &&
                         !concerned[neighbourhoods_[body]];
    }
    return bystanders;
  }

  void perturb(const std::vector<Perturbation>& wave, const std::vector<bool>& bystanders) {
    std::vector<std::vector<Spread>> results(wave.size());
    parallel_for(wave.size(), [&](std::size_t i) {
      results[i] = spreads_of(*trial_.scenes[0], trial_.kicks[0], trial_.runs[0].recording,
                              context_.tolerances, wave[i], samples_, bystanders);
    });
    spreads_.resize(subject_count(context_, trial_), Spread(samples_));
    for (const std::vector<Spread>& result : results) {
      for (const Track& track : trial_.tracks) {
        Spread& spread = spreads_[track.subject];
        for (int i = 0; i < samples_; ++i)
          spread[i] = std::max(spread[i], result[track.bodies[0]][i]);
      }
    }
  }

  /// By subject, its greatest excess, by the widest spread among all that it is tied to by then.
  /// A few runs may leave alone the very body that chaos moves in another.
  std::vector<double> excesses() const {
    Ties ties(context_, trial_);
    std::vector<double> excesses(spreads_.size());
    for (int sample = 0; sample < samples_; ++sample) {
      ties.advance(sample, [](const Tie&) {});
      std::vector<double> widest(spreads_.size(), steady_share);
      for (int subject = 0; subject < std::ssize(spreads_); ++subject) {
        double& spread = widest[ties.leader(subject)];
        spread = std::max<double>(spread, spreads_[subject][sample]);
      }
      for (const Stray& stray : strays_) {
        const int subject = stray.parting.track.subject;
        const double spread = widest[ties.leader(subject)];
        if (spread < unlimited)
          excesses[subject] =
              std::max(excesses[subject], (stray.gaps[sample].share() - 1) / spread);
      }
    }
    return excesses;
  }

  /// A stray is excused once its body is unsteady, or chaos has reached it from another, as long
  /// as it goes little further than chaos takes the perturbed runs.
  Judgement sort_out_strays() const {
    Contagion contagion(context_, trial_, spreads_);
    const std::vector<double> excess = excesses();
    std::set<int> seen;
    Judgement judgement;
    for (const Stray& stray : strays_) {
      const Parting& parting = stray.parting;
      const int subject = parting.track.subject;
      if (!seen.insert(subject).second) continue;
      if (!contagion.has_reached(subject, parting.sample) || excess[subject] > decisive_excess) {
        judgement.partings.push_back(parting);
        continue;
      }
      judgement.lost.push_back(parting);
      // Kicks are meant to stir things up.
      if (excess[subject] > doubtful_excess && trial_.stage == Stage::free_motion)
        judgement.doubted.push_back(parting);
    }
    return judgement;
  }

  void measure(Judgement& judgement) const {
    std::vector<int> judged(subject_count(context_, trial_), samples_);
    for (const Parting& lost : judgement.lost) judged[lost.track.subject] = lost.sample;
    judgement.errors.assign(samples_, 0);
    const float* shares = shares_.data();
    for (const Track& track : trial_.tracks) {
      for (int i = 0; i < judged[track.subject]; ++i)
        judgement.errors[i] = std::max<double>(judgement.errors[i], shares[i]);
      shares += samples_;
    }
    if (trial_.tracks.empty()) return;
    const auto share_until = [&](int samples) {
      return trial_.times[std::max(samples - 1, 0)] / trial_.times.back();
    };
    // Bodies that stay at rest vouch for none that move.
    double sum = 0;
    for (const int subject : movers_) sum += share_until(judged[subject]);
    judgement.judged =
        movers_.empty() ? share_until(samples_) : sum / static_cast<double>(movers_.size());
  }

  const Context& context_;
  const Trial& trial_;
  int samples_;                      // that both runs have
  std::vector<float> shares_;        // of the tolerance, by track and then by sample
  std::set<int> movers_;             // the subjects that leave their place, or stray
  std::vector<Stray> strays_;        // the earliest first
  std::vector<Spread> spreads_;      // by subject, once they are needed
  std::vector<int> neighbourhoods_;  // by body of A, likewise
};

}  // namespace

Judgement judge(const Context& context, const Trial& trial) { return Judge(context, trial).run(); }

}  // namespace fx2dio::comparison
