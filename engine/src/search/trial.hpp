#pragma once

#include <cstdint>
#include <vector>

#include "search/lowerer.hpp"
#include "verify/following.hpp"

namespace fx2dio::search {

/// One run of the source, against which candidates are measured.
class Trial {
 public:
  /// Without a seed the scene runs freely; with one, every body is kicked at the start.
  Trial(const Scene& source, double seconds, std::optional<std::uint32_t> seed);

  struct Result {
    /// For each source body, from 0 where it follows exactly, through about 0.5 at the edge of the
    /// tolerance, towards 1.
    std::vector<double> losses;
    std::uint64_t work = 0;
  };
  /// Only the source bodies that are `wanted` get a loss.
  Result measure(const Candidate& candidate, const std::vector<bool>& wanted) const;

  const std::vector<comparison::Meeting>& meetings() const { return run_.meetings; }
  /// The box that the centres of the moving bodies cover.
  Bounds travel() const;
  /// Spent on the source's own runs.
  std::uint64_t work() const { return work_; }

 private:
  const Scene& source_;
  Tolerances tolerances_;
  std::vector<comparison::Kick> kicks_;
  comparison::Run run_;
  std::vector<comparison::Spread> spreads_;
  std::vector<comparison::Path> paths_;
  std::uint64_t work_ = 0;
};

/// The source body that an entity moves with or, for a link, the second body of its joint.
int source_body_of(const Scene& source, const Body& entity);

}  // namespace fx2dio::search
