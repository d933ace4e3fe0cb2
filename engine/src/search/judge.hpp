#pragma once

#include <array>
#include <optional>

#include "formats/handler.hpp"
#include "search/choices.hpp"
#include "search/trial.hpp"

namespace fx2dio::search {

/// Lowers the source under given choices and says how well each island of it follows. An island is
/// a set of moving bodies that are jointed or meet, so that islands can be searched side by side.
class Judge {
 public:
  enum Test { free_motion, kicked, held_out, test_count };

  Judge(const Scene& source, const FormatHandler& target, const ConvertOptions& options,
        MergedOutlines& outlines);

  /// Nothing when the choices lead to an error.
  std::optional<Candidate> lower(Choices& choices);

  struct Scores {
    std::vector<double> of_body;
    std::vector<double> of_island;
  };
  /// Simulates only the islands that are `wanted`.
  Scores measure(Candidate& candidate, Test test, const std::vector<bool>& wanted);

  int island_count() const { return island_count_; }
  /// None for a body that nothing moves.
  int island_of(int body) const { return islands_[body]; }
  /// The islands that meet a fixed body.
  std::vector<int> islands_on(int body) const;
  std::uint64_t work() const { return work_; }

 private:
  const Trial& trial(Test test);
  void find_islands();

  const Scene& source_;
  const FormatHandler& target_;
  const ConvertOptions& options_;
  MergedOutlines& outlines_;
  std::array<std::optional<Trial>, test_count> trials_;
  std::vector<int> islands_;
  int island_count_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace fx2dio::search
