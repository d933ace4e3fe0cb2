#include "search/judge.hpp"

#include <algorithm>

#include "parallel/parallel_for.hpp"
#include "scene/disjoint_sets.hpp"

namespace fx2dio::search {
namespace {

struct TestPlan {
  double seconds;
  std::optional<std::uint32_t> seed;  // unlike any that verification uses by default
};
constexpr std::array<TestPlan, Judge::test_count> plans{{{3, {}}, {1, 7001}, {1.5, 7002}}};

constexpr std::uint64_t work_to_lower_a_collider = 15'000;
constexpr std::uint64_t work_to_filter_a_pair = 1'000;

}  // namespace

Judge::Judge(Lowerer& lowerer) : source_(lowerer.source()), lowerer_(lowerer) {
  parallel_for(held_out, [&](std::size_t test) { trial(static_cast<Test>(test)); });
  find_islands();
}

const Trial& Judge::trial(Test test) {
  if (!trials_[test])
    work_ += trials_[test].emplace(source_, plans[test].seconds, plans[test].seed).work();
  return *trials_[test];
}

void Judge::find_islands() {
  const auto moves = [&](int body) { return source_.bodies[body].type == BodyType::dynamic; };
  DisjointSets sets(source_.bodies.size());
  const auto join = [&](int a, int b) {
    if (moves(a) && moves(b)) sets.join(a, b);
  };
  for (const Joint& joint : source_.joints) join(joint.body_a, joint.body_b);
  for (const Test test : {free_motion, kicked}) {
    for (const auto& meeting : trial(test).meetings()) join(meeting.a.body, meeting.b.body);
  }
  islands_.assign(source_.bodies.size(), no_index);
  for (int body = 0; body < std::ssize(islands_); ++body) {
    const int leader = sets.leader(body);
    if (moves(body)) islands_[body] = leader == body ? island_count_++ : islands_[leader];
  }
}

std::vector<int> Judge::islands_on(int body) const {
  std::vector<int> islands;
  for (const auto& meeting : trials_[free_motion]->meetings()) {
    if (meeting.a.body == body) islands.push_back(islands_[meeting.b.body]);
    if (meeting.b.body == body) islands.push_back(islands_[meeting.a.body]);
  }
  std::erase(islands, no_index);
  return islands;
}

std::optional<Candidate> Judge::lower(const Choices& choices) {
  Candidate candidate = lowerer_.lower(choices, Reporter::errors_only());
  for (const Body& body : source_.bodies)
    work_ += work_to_lower_a_collider * (body.colliders.size() + 1);
  work_ += work_to_filter_a_pair * candidate.report.disable_collision.size();
  if (candidate.reporter.failed()) return {};
  return candidate;
}

Judge::Scores Judge::measure(Candidate& candidate, Test test, const std::vector<bool>& wanted) {
  std::vector<bool> judged(islands_.size());
  for (std::size_t body = 0; body < judged.size(); ++body) {
    judged[body] = islands_[body] != no_index && wanted[islands_[body]];
  }
  for (Body& entity : candidate.scene.bodies) {
    const int body = source_body_of(source_, entity);
    entity.active = body == no_index || islands_[body] == no_index || judged[body];
  }
  Trial::Result result = trial(test).measure(candidate, judged);
  work_ += result.work;

  Scores scores{std::move(result.losses), std::vector<double>(island_count_)};
  for (std::size_t body = 0; body < judged.size(); ++body) {
    if (judged[body]) scores.of_island[islands_[body]] += scores.of_body[body];
  }
  return scores;
}

}  // namespace fx2dio::search
