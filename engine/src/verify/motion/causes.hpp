#pragma once

#include <map>

#include "verify/differences.hpp"
#include "verify/motion/judge.hpp"

namespace fx2dio::comparison {

/// Finds what most likely made a body part in one trial.
class Causes {
 public:
  Causes(const Context& context, std::span<const Difference> differences, const Trial& trial);

  /// The nearest difference along the joints and contacts that reached the body before it parted.
  /// A decisive one beats any that is not. Null when there is none.
  const Difference* difference_behind(const Parting& parting) const;

  /// What the runs themselves suggest, for when no difference does.
  std::string circumstances_of(const Parting& parting) const;

 private:
  /// A body of one side.
  using Node = std::pair<int, int>;

  /// What a body was jointed to, or had met by a sample.
  struct Bond {
    int body = no_index;
    int sample = 0;
    int collider = no_index;  ///< of the other body; none for a joint
  };

  std::vector<Node> nodes_of(Node node) const;
  const Difference* behind_target(const Parting& parting) const;
  const Difference* root_of(const Difference& difference) const;
  bool has_met(Node node, int body, int sample) const;
  bool applies(const Difference& difference, Node node, const Bond* way_in, int sample) const;

  const Context& context_;
  const Trial& trial_;
  const Difference* of_world_ = nullptr;
  std::map<Node, std::vector<const Difference*>> of_body_;
  Both<std::vector<std::vector<Bond>>> bonds_;  // by body, in order of time
};

}  // namespace fx2dio::comparison
