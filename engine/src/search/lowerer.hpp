#pragma once

#include "formats/handler.hpp"
#include "search/choices.hpp"

namespace fx2dio::search {

/// The source as it comes out under one set of choices.
struct Candidate {
  Scene scene;
  Report report;
  Reporter reporter;
  std::vector<Question> questions;  ///< in the order in which they were asked
};

/// Lowers one source for one target, as often as a search needs.
class Lowerer {
 public:
  Lowerer(const Scene& source, const ConvertOptions& options)
      : source_(source), options_(options) {}

  const Scene& source() const { return source_; }
  int effort() const { return options_.effort; }

  /// The candidate's reporter goes on from this one.
  Candidate lower(Choices choices, Reporter reporter);
  /// Later candidates leave this box of the source's world free of walls.
  void make_room_for(const Bounds& travel) { travel_ = travel; }

 private:
  const Scene& source_;
  const ConvertOptions& options_;
  MergedOutlines outlines_;
  Bounds travel_;
};

}  // namespace fx2dio::search
