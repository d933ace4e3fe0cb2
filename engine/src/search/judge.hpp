#pragma once

#include <array>
#include <optional>

#include <atomic>
#include "search/trial.hpp"

namespace fx2dio::search {

/// Lowers the source under given choices and says how well each island of it follows. An island is
/// a set of moving bodies that are jointed or meet, so that islands can be searched side by side.
class Judge {
 public:
  enum Test { free_motion, kicked, held_out, test_count };

  explicit Judge(Lowerer& lowerer);

  /// Nothing when the choices lead to an error.
  std::optional<Candidate> lower(const Choices& choices);

  struct Scores {
    std::vector<double> of_body;
    std::vector<double> of_island;
  };
  /// Simulates only the islands that are `wanted`. Different candidates may be measured at once, in
  /// any test but `held_out`.
  Scores measure(Candidate& candidate, Test test, const std::vector<bool>& wanted);

  int island_count() const { return island_count_; }
  /// None for a body that nothing moves.
  int island_of(int body) const { return islands_[body]; }
  /// The islands that meet a fixed body.
  std::vector<int> islands_on(int body) const;
  /// Where the source's bodies go when it runs freely.
  Bounds travel() const { return trials_[free_motion]->travel(); }
  std::uint64_t work() const { return work_; }

 private:
  const Trial& trial(Test test);
  void find_islands();

  const Scene& source_;
  Lowerer& lowerer_;
  std::array<std::optional<Trial>, test_count> trials_;
  std::vector<int> islands_;
  int island_count_ = 0;
  std::atomic<std::uint64_t> work_ = 0;
};

}  // namespace fx2dio::search
