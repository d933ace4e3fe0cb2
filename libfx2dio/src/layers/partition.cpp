// Agglomerative clustering: the two layers whose merging changes the fewest pairs are merged, and
// each two layers then meet if most of their pairs did.
#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

#include "layers/classes.hpp"

namespace fx2dio {
namespace {

/// How many clusters are compared at once, which bounds the cost of each merge.
constexpr std::size_t window = 40;
/// What a pair counts for when neither collider can move, so that it is given up first.
constexpr double idle_pair_weight = 1e-6;

/// The weight of the pairs between two clusters that meet, and of those that do not.
struct Tally {
  double meeting = 0;
  double apart = 0;

  Tally operator+(const Tally& other) const {
    return {meeting + other.meeting, apart + other.apart};
  }
  double changed() const { return std::min(meeting, apart); }
};

Tally tally_of(const std::vector<FilterClass>& classes, int a, int b) {
  const auto pairs = [&](double first, double second) {
    return a == b ? first * (first - 1) / 2 : first * second;
  };
  const double idle = pairs(classes[a].unmoved, classes[b].unmoved);
  const double live = pairs(classes[a].members.size(), classes[b].members.size()) - idle;
  // A lone collider has no pair with itself, and still keeps its filter's answer.
  const double weight = live + idle_pair_weight * std::max(idle, idle_pair_weight);
  return classes[a].meets[b] ? Tally{weight, 0} : Tally{0, weight};
}

class Clusters {
 public:
  explicit Clusters(const std::vector<FilterClass>& classes) : classes_(classes) {}

  void add(int added) {
    const std::size_t slot = members_.size();
    members_.push_back({added});
    for (std::size_t other = 0; other <= slot; ++other) {
      Tally sum;
      for (const int member : members_[other]) sum = sum + tally_of(classes_, added, member);
      tallies_[slot][other] = tallies_[other][slot] = sum;
    }
  }

  void shrink_to(std::size_t count) {
    while (members_.size() > count) merge_cheapest();
  }

  Partition partition() const {
    Partition result{std::vector<int>(classes_.size())};
    for (std::size_t a = 0; a < members_.size(); ++a) {
      for (const int member : members_[a]) result.layer_of[member] = static_cast<int>(a);
      std::vector<bool>& row = result.meets.emplace_back();
      for (std::size_t b = 0; b < members_.size(); ++b) {
        row.push_back(tallies_[a][b].meeting >= tallies_[a][b].apart);
      }
    }
    return result;
  }

 private:
  double cost(std::size_t a, std::size_t b) const {
    const auto extra = [](const auto&... parts) {
      return (parts + ...).changed() - (parts.changed() + ...);
    };
    double sum = extra(tallies_[a][a], tallies_[a][b], tallies_[b][b]);
    for (std::size_t other = 0; other < members_.size(); ++other) {
      if (other != a && other != b) sum += extra(tallies_[a][other], tallies_[b][other]);
    }
    return sum;
  }

  void merge_cheapest() {
    std::pair<std::size_t, std::size_t> best;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t b = 1; b < members_.size(); ++b) {
      for (std::size_t a = 0; a < b; ++a) {
        const double price = cost(a, b);
        if (price >= least) continue;
        least = price;
        best = {a, b};
      }
    }
    merge(best.first, best.second);
  }

  /// Pours `b` into `a`, and moves the last cluster into the gap.
  void merge(std::size_t a, std::size_t b) {
    const Tally inner = tallies_[a][a] + tallies_[a][b] + tallies_[b][b];
    for (std::size_t other = 0; other < members_.size(); ++other) {
      tallies_[a][other] = tallies_[other][a] = tallies_[a][other] + tallies_[b][other];
    }
    tallies_[a][a] = inner;
    members_[a].insert(members_[a].end(), members_[b].begin(), members_[b].end());

    const std::size_t last = members_.size() - 1;
    std::swap(members_[b], members_[last]);
    std::swap(tallies_[b], tallies_[last]);
    for (auto& row : tallies_) std::swap(row[b], row[last]);
    members_.pop_back();
  }

  const std::vector<FilterClass>& classes_;
  std::vector<std::vector<int>> members_;
  std::array<std::array<Tally, window + 1>, window + 1> tallies_{};
};

}  // namespace

Partition partition_of(const std::vector<FilterClass>& classes, std::size_t room) {
  std::vector<int> order(classes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
    return classes[a].members.size() > classes[b].members.size();
  });
  Clusters clusters(classes);
  for (const int index : order) {
    clusters.add(index);
    clusters.shrink_to(window);
  }
  clusters.shrink_to(room);
  return clusters.partition();
}

}  // namespace fx2dio
