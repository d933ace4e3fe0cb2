#pragma once

#include <map>

#include "verify/differences.hpp"
#include "verify/motion/judge.hpp"

namespace fx2dio::comparison {

/// Turns partings into findings, each with its likely cause and with its knock-ons under it.
class PartingLog {
 public:
  PartingLog(const Context& context, std::span<const Difference> differences)
      : context_(context), differences_(differences) {}

  /// A body that has parted in an earlier trial is not reported again.
  void add(const Trial& trial, int run, const Judgement& judgement);

  std::vector<Finding> take() { return std::move(findings_); }

 private:
  Finding finding_of(const Trial& trial, const Parting& parting) const;
  void add_blow_up(const Trial& trial, int run, int side);

  const Context& context_;
  std::span<const Difference> differences_;
  std::vector<Finding> findings_;
  std::map<int, int> by_subject_;  // the finding that each has, or is folded under
  std::map<const Difference*, int> by_cause_;
  bool blown_up_ = false;
};

}  // namespace fx2dio::comparison
