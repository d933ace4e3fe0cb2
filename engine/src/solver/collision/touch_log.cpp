#include "solver/collision/touch_log.hpp"

namespace fx2dio::solver {

void TouchLog::record(const Piece& a, const Piece& b, bool touching) {
  changes_.push_back(
      {std::minmax(a.material, b.material), touching ? 1 : -1, a.chained || b.chained});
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

void TouchLog::publish(const Pieces& pieces) {
  began.clear();
  ceased.clear();
  std::sort(changes_.begin(), changes_.end(),
            [](const Change& a, const Change& b) { return a.key < b.key; });
  for (auto next = changes_.begin(); next != changes_.end();) {
    Change net = *next;
    while (++next != changes_.end() && next->key == net.key) net.pieces += next->pieces;
    if (net.pieces == 0) continue;
    const int before = net.chained ? count_chain_pieces(net) : std::max(-net.pieces, 0);
    const Material& a = pieces.material(net.key.first);
    const Material& b = pieces.material(net.key.second);
    const Touch touch{a.collider, b.collider, a.surface.sensor || b.surface.sensor};
    if (before == 0) began.push_back(touch);
    if (before + net.pieces == 0) ceased.push_back(touch);
  }
  changes_.clear();
}

}  // namespace fx2dio::solver
