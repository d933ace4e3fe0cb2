#include "solver/collision/touch_log.hpp"

namespace fx2dio::solver {

void TouchLog::record(const Pieces& pieces, const Piece& a, const Piece& b, bool touching) {
  const Material& first = pieces.material(a.material < b.material ? a : b);
  const Material& second = pieces.material(a.material < b.material ? b : a);
  changes_.push_back(
      {std::minmax(a.material, b.material),
       {first.collider, second.collider, first.surface.sensor || second.surface.sensor},
       touching ? 1 : -1,
       a.chained || b.chained});
}

int TouchLog::count_chain_pieces(const Change& change) {
  auto entry =
      std::lower_bound(chain_counts_.begin(), chain_counts_.end(), std::pair(change.key, 0));
  if (entry == chain_counts_.end() || entry->first != change.key)
    entry = chain_counts_.insert(entry, {change.key, 0});
  const int before = std::exchange(entry->second, entry->second + change.pieces);
  if (entry->second == 0) chain_counts_.erase(entry);
  return before;
}

void TouchLog::publish() {
  began.clear();
  ceased.clear();
  std::sort(changes_.begin(), changes_.end(),
            [](const Change& a, const Change& b) { return a.key < b.key; });
  for (auto next = changes_.begin(); next != changes_.end();) {
    Change net = *next;
    while (++next != changes_.end() && next->key == net.key) net.pieces += next->pieces;
    if (net.pieces == 0) continue;
    const int before = net.chained ? count_chain_pieces(net) : std::max(-net.pieces, 0);
    if (before == 0) began.push_back(net.touch);
    if (before + net.pieces == 0) ceased.push_back(net.touch);
  }
  changes_.clear();
}

}  // namespace fx2dio::solver
