#include "verify/motion/ties.hpp"

#include <algorithm>

#include "verify/structure/linkages.hpp"

namespace fx2dio::comparison {

Ties::Ties(const Context& context, const Trial& trial) : groups_(subject_count(context, trial)) {
  const auto add = [&](int side, int sample, int body_a, int body_b) {
    const Both<int> subjects{subject_of(context, side, body_a), subject_of(context, side, body_b)};
    if (subjects[0] != no_index && subjects[1] != no_index) ties_.push_back({sample, subjects});
  };
  for (const int side : sides) {
    for (const Joint& joint : trial.scenes[side]->joints) {
      if (!is_idle(joint)) add(side, 0, joint.body_a, joint.body_b);
    }
    for (const auto& [sample, a, b] : trial.runs[side].meetings) add(side, sample, a.body, b.body);
  }
  std::ranges::stable_sort(ties_, {}, &Tie::sample);
}

void Ties::advance(int sample, const std::function<void(const Tie&)>& visit) {
  for (; next_ < ties_.size() && ties_[next_].sample <= sample; ++next_) {
    Tie& tie = ties_[next_];
    tie.leaders = {leader(tie.subjects[0]), leader(tie.subjects[1])};
    groups_.join(tie.leaders[0], tie.leaders[1]);
    visit(tie);
  }
}

}  // namespace fx2dio::comparison
