#include "search/search.hpp"

#include <algorithm>
#include <deque>

#include "parallel/parallel_for.hpp"
#include "search/judge.hpp"

// Hill climbing, on all islands at once. Each round tries one move on every island that still
// strays, and keeps it where free motion improves and a kicked run does not undo the gain. At the
// end, an island that does clearly worse under kicks that chose nothing returns to the rule of
// thumb.
namespace fx2dio::search {
namespace {

/// For each unit of effort, in `World::work`: about a second.
constexpr std::uint64_t budget_per_effort = 1'200'000'000;
constexpr std::uint64_t work_to_run_a_body = 500'000;  // a guess, for 3 s
constexpr std::uint64_t fewest_useful_runs = 8;

constexpr double good_enough = 0.08;  // a body's loss
constexpr double least_gain = 0.03;   // of an island's loss
constexpr double weight_of_kicks = 0.3;
constexpr int passes = 3;
constexpr std::size_t suspects_per_pass = 3;
/// Fixed, so that the result is the same on any number of cores. More would mostly be wasted, since
/// a move that is kept outdates the rounds beside it.
constexpr std::size_t rounds_side_by_side = 2;

/// One answer to several questions of one topic.
struct Move {
  std::vector<Question> questions;
  int answer = 0;
};

struct Island {
  double free_loss = 0;
  double kicked_loss = 0;
  double free_gain = 0;  // over the rule of thumb
  std::deque<Move> moves;
  int passes_made = 0;
  bool improved = true;  // since its moves were last planned
  std::vector<Question> changed;
};

/// One move for each of some islands, tried in one run.
struct Round {
  std::vector<bool> trying;
  std::vector<Move> moves;  // by island
  std::optional<Candidate> candidate;
  Judge::Scores free;
};

bool any(const std::vector<bool>& flags) { return std::ranges::find(flags, true) != flags.end(); }

/// `gain` is in free motion, less the move's price. Before the kicked run, its gain is 0.
bool pays(double gain, double kicked_gain = 0) {
  return gain + weight_of_kicks * kicked_gain >= least_gain;
}

bool has_room(const Candidate& candidate, const Bounds& travel) {
  const std::optional<Vec2>& walls = candidate.scene.walls;
  const Vec2 offset = candidate.report.offset;
  return !walls || Bounds{-offset, *walls - offset}.contains(travel);
}

class Search {
 public:
  explicit Search(Lowerer& lowerer)
      : source_(lowerer.source()),
        lowerer_(lowerer),
        judge_(lowerer),
        budget_(budget_per_effort * lowerer.effort()),
        islands_(judge_.island_count()),
        everywhere_(islands_.size(), true) {}

  std::optional<Choices> run(std::optional<Candidate> plain) {
    const bool cramped = !has_room(*plain, judge_.travel());
    if (cramped) {
      lowerer_.make_room_for(judge_.travel());
      plain = judge_.lower({});
      if (!plain) return {};
    }
    questions_ = plain->questions;
    const Judge::Scores free = judge_.measure(*plain, Judge::free_motion, everywhere_);
    const Judge::Scores kicked = judge_.measure(*plain, Judge::kicked, everywhere_);
    for (std::size_t i = 0; i < islands_.size(); ++i) {
      islands_[i].free_loss = free.of_island[i];
      islands_[i].kicked_loss = kicked.of_island[i];
    }
    losses_ = free.of_body;

    try_shared_moves();
    while (in_budget() && try_rounds()) {
    }
    confirm(*plain);
    if (best_.empty() && !cramped) return {};
    return best_;
  }

 private:
  bool in_budget() const { return judge_.work() < budget_; }

  /// None when the question bears on many islands.
  int island_of(const Question& question) const {
    if (question.topic->about == Topic::About::scene) return no_index;
    if (question.topic->about == Topic::About::body) return judge_.island_of(question.source);
    const Joint& joint = source_.joints[question.source];
    return std::max(judge_.island_of(joint.body_a), judge_.island_of(joint.body_b));
  }

  std::vector<bool> straying_islands() const {
    std::vector<bool> strays(islands_.size());
    for (int body = 0; body < std::ssize(losses_); ++body) {
      if (losses_[body] > good_enough) strays[judge_.island_of(body)] = true;
    }
    return strays;
  }

  /// Every other answer to each topic among the questions. The cheapest come first, since a move
  /// that helps enough ends the search.
  void add_moves(std::deque<Move>& moves, const std::vector<Question>& questions) const {
    const auto first = std::ssize(moves);
    std::vector<const Topic*> topics;
    for (const Question& question : questions) {
      if (std::ranges::find(topics, question.topic) == topics.end())
        topics.push_back(question.topic);
    }
    for (const Topic* topic : topics) {
      for (int answer = 0; answer < std::ssize(topic->candidates); ++answer) {
        Move move{{}, answer};
        std::ranges::copy_if(questions, std::back_inserter(move.questions),
                             [&](const Question& each) {
                               return each.topic == topic && best_.answer_to(each) != answer;
                             });
        if (!move.questions.empty()) moves.push_back(std::move(move));
      }
    }
    std::stable_sort(moves.begin() + first, moves.end(), [&](const Move& a, const Move& b) {
      return std::max(price_of(a), 0.0) < std::max(price_of(b), 0.0);
    });
  }

  bool concerns(const Question& question, int body) const {
    if (question.topic->about == Topic::About::body) return question.source == body;
    const Joint& joint = source_.joints[question.source];
    return joint.body_a == body || joint.body_b == body;
  }

  /// First the whole island at once, then its worst bodies one by one.
  void plan(int index) {
    Island& island = islands_[index];
    std::vector<Question> own;
    std::ranges::copy_if(questions_, std::back_inserter(own),
                         [&](const Question& each) { return island_of(each) == index; });
    add_moves(island.moves, own);

    std::vector<int> bodies;
    for (int body = 0; body < std::ssize(losses_); ++body) {
      if (judge_.island_of(body) == index) bodies.push_back(body);
    }
    if (bodies.size() < 2) return;
    std::ranges::stable_sort(bodies, std::greater{}, [&](int body) { return losses_[body]; });
    bodies.resize(std::min(bodies.size(), suspects_per_pass));
    for (const int body : bodies) {
      std::vector<Question> about;
      std::ranges::copy_if(own, std::back_inserter(about),
                           [&](const Question& each) { return concerns(each, body); });
      add_moves(island.moves, about);
    }
  }

  double price_of(const Move& move) const {
    double price = 0;
    for (const Question& question : move.questions) {
      const auto prices = question.topic->prices;
      if (!prices.empty()) price += prices[move.answer] - prices[best_.answer_to(question)];
    }
    return price;
  }

  static void apply(const Move& move, Choices& choices) {
    for (const Question& question : move.questions) choices.set(question, move.answer);
  }

  void record(int index, const Judge::Scores& free, const Judge::Scores& kicked) {
    islands_[index].free_loss = free.of_island[index];
    islands_[index].kicked_loss = kicked.of_island[index];
    for (int body = 0; body < std::ssize(losses_); ++body) {
      if (judge_.island_of(body) == index) losses_[body] = free.of_body[body];
    }
  }

  /// Choices about the scene or a fixed body are judged by the sum over all islands.
  void try_shared_moves() {
    const std::vector<bool> strays = straying_islands();
    if (!any(strays)) return;
    std::vector<Question> shared;
    std::ranges::copy_if(questions_, std::back_inserter(shared), [&](const Question& each) {
      if (island_of(each) != no_index || each.topic->about == Topic::About::joint) return false;
      return each.topic->about == Topic::About::scene ||
             std::ranges::any_of(judge_.islands_on(each.source), [&](int i) { return strays[i]; });
    });
    std::deque<Move> moves;
    add_moves(moves, shared);
    for (const Move& move : moves) {
      if (judge_.work() > budget_ / 2) return;
      Choices choices = best_;
      apply(move, choices);
      std::optional<Candidate> candidate = judge_.lower(choices);
      if (!candidate) continue;
      const auto gain_over = [&](double Island::*loss, const Judge::Scores& scores) {
        double gain = 0;
        for (std::size_t i = 0; i < islands_.size(); ++i)
          gain += islands_[i].*loss - scores.of_island[i];
        return gain;
      };
      const Judge::Scores free = judge_.measure(*candidate, Judge::free_motion, everywhere_);
      const double gain = gain_over(&Island::free_loss, free) - price_of(move);
      if (!pays(gain)) continue;
      const Judge::Scores kicked = judge_.measure(*candidate, Judge::kicked, everywhere_);
      if (!pays(gain, gain_over(&Island::kicked_loss, kicked))) continue;
      questions_ = std::move(candidate->questions);
      best_ = std::move(choices);
      for (int i = 0; i < std::ssize(islands_); ++i) record(i, free, kicked);
    }
  }

  /// Takes the next move of each island that strays. Nothing when none has a move left.
  std::optional<Round> next_round() {
    Round round{straying_islands(), std::vector<Move>(islands_.size())};
    Choices choices = best_;
    for (int i = 0; i < std::ssize(islands_); ++i) {
      Island& island = islands_[i];
      if (round.trying[i] && island.moves.empty() && island.improved &&
          island.passes_made++ < passes) {
        island.improved = false;
        plan(i);
      }
      round.trying[i] = round.trying[i] && !island.moves.empty();
      if (!round.trying[i]) continue;
      round.moves[i] = std::move(island.moves.front());
      island.moves.pop_front();
      apply(round.moves[i], choices);
    }
    if (!any(round.trying)) return {};
    round.candidate = judge_.lower(choices);
    return round;
  }

  /// Returns false when no island has a move left.
  bool try_rounds() {
    std::vector<Round> rounds;
    while (rounds.size() < rounds_side_by_side) {
      std::optional<Round> round = next_round();
      if (!round) break;
      if (round->candidate) rounds.push_back(std::move(*round));
    }
    parallel_for(rounds.size(), [&](std::size_t i) {
      rounds[i].free = judge_.measure(*rounds[i].candidate, Judge::free_motion, rounds[i].trying);
    });
    std::vector<bool> outdated(islands_.size());
    for (Round& round : rounds) {
      for (std::size_t i = 0; i < islands_.size(); ++i) {
        if (!round.trying[i] || !outdated[i]) continue;
        round.trying[i] = false;
        islands_[i].moves.push_front(std::move(round.moves[i]));
      }
      for (const int island : keep_gains(round)) outdated[island] = true;
    }
    return !rounds.empty();
  }

  /// Returns the islands that keep their move.
  std::vector<int> keep_gains(Round& round) {
    const auto gain_of = [&](std::size_t i) {
      return islands_[i].free_loss - round.free.of_island[i] - price_of(round.moves[i]);
    };
    std::vector<bool> hopeful(islands_.size());
    for (std::size_t i = 0; i < islands_.size(); ++i)
      hopeful[i] = round.trying[i] && pays(gain_of(i));
    if (!any(hopeful)) return {};

    const Judge::Scores kicked = judge_.measure(*round.candidate, Judge::kicked, hopeful);
    std::vector<int> kept;
    for (int i = 0; i < std::ssize(islands_); ++i) {
      Island& island = islands_[i];
      if (!hopeful[i] || !pays(gain_of(i), island.kicked_loss - kicked.of_island[i])) continue;
      const Move& move = round.moves[i];
      island.free_gain += gain_of(i);
      apply(move, best_);
      island.changed.insert(island.changed.end(), move.questions.begin(), move.questions.end());
      island.improved = true;
      record(i, round.free, kicked);
      kept.push_back(i);
    }
    return kept;
  }

  void confirm(Candidate& plain) {
    std::vector<bool> changed;
    for (const Island& island : islands_) changed.push_back(!island.changed.empty());
    if (!any(changed)) return;
    std::optional<Candidate> chosen = judge_.lower(best_);
    if (!chosen) {
      best_ = {};
      return;
    }
    const Judge::Scores before = judge_.measure(plain, Judge::held_out, changed);
    const Judge::Scores after = judge_.measure(*chosen, Judge::held_out, changed);
    for (std::size_t i = 0; i < islands_.size(); ++i) {
      if (after.of_island[i] - before.of_island[i] <= islands_[i].free_gain) continue;
      for (const Question& question : islands_[i].changed)
        best_.set(question, question.rule_of_thumb);
    }
  }

  const Scene& source_;
  Lowerer& lowerer_;
  Judge judge_;
  std::uint64_t budget_;
  std::vector<Island> islands_;
  std::vector<bool> everywhere_;
  Choices best_;
  std::vector<Question> questions_;
  std::vector<double> losses_;  // of each body in free motion, under `best_`
};

}  // namespace

std::optional<Choices> better_choices(Lowerer& lowerer, const Candidate& plain) {
  const std::uint64_t moving =
      std::ranges::count(lowerer.source().bodies, BodyType::dynamic, &Body::type);
  const bool affordable = moving * work_to_run_a_body * fewest_useful_runs <=
                          budget_per_effort * std::max(lowerer.effort(), 0);
  if (moving == 0 || !affordable || plain.questions.empty() || plain.reporter.failed()) return {};
  return Search(lowerer).run(plain);
}

}  // namespace fx2dio::search
