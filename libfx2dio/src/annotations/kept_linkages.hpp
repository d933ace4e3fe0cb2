#pragma once

#include <set>
#include <utility>

#include "annotations/restoration.hpp"

namespace fx2dio::annotations {

/// The linkages that no longer stand for their source joints, and are converted as they stand.
class KeptLinkages {
 public:
  explicit KeptLinkages(Restoration& state);

  /// Keeps what still joins two bodies, and leaves out links that dangle. A link that was made more
  /// than a link counts as a body. Returns the first joint that is kept, or `no_index`.
  int keep(const Members& linkage);
  /// Whether a link was edited, or has a new joint attached.
  bool is_more_than_a_link(int link) const;
  /// Call last. A source joint kept its bodies from colliding, which joints by way of links do not,
  /// so one of the file's filter joints between them stays.
  void keep_filters();

 private:
  using Pair = std::pair<int, int>;

  /// The body of the result that one of the file's is, or else a number of its own below 0.
  int whole_of(int body) const;
  Pair ends_of(int joint) const;

  Restoration& state_;
  bool bodies_remain_;
  std::vector<bool> touched_;  // the file's bodies that a new joint is attached to
  std::set<Pair> linked_;      // bodies that a chain of links joins
  std::set<Pair> joined_;      // bodies that one joint does
};

}  // namespace fx2dio::annotations
