#include "search/lowerer.hpp"

#include "search/resting.hpp"

namespace fx2dio::search {

Candidate Lowerer::lower(Choices choices, Reporter reporter) {
  Candidate candidate{source_, {}, std::move(reporter), {}};
  Lowering lowering{options_,      candidate.reporter, choices, candidate.report,
                    resting_poses, &outlines_,         travel_};
  if (const auto lower = handler_for(options_.to).lower) lower(candidate.scene, lowering);
  candidate.questions = choices.take_questions();
  return candidate;
}

}  // namespace fx2dio::search
