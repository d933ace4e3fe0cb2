#include "solver/xpbd/bullets.hpp"

#include "solver/collision/time_of_impact.hpp"

namespace fx2dio::solver {
namespace {

Sweep sweep_of(const Piece& piece, Twist from, Twist to) {
  const auto frame = [&](Twist pose) {
    return piece.placed({pose.linear(), turn_of(pose.angular())});
  };
  return {frame(from), frame(to), from.angular(), to.angular()};
}

}  // namespace

void hold_back_bullets(Simulation& simulation, Poses& poses) {
  const std::vector<BodyTraits>& traits = simulation.bodies.traits;
  for (const Pair& pair : simulation.pairs.list) {
    const int bullet = traits[pair.body_a].bullet ? pair.body_a : pair.body_b;
    if (!traits[bullet].bullet || pair.sensor || pair.touching || pair.met) continue;
    const Twist path = poses.pose(bullet) - poses.start(bullet);
    const float distance = length(path.linear());
    if (distance <= impact_overlap) continue;

    const auto sweep = [&](int index) {
      const Piece& piece = simulation.pieces[index];
      const Twist end = poses.pose(piece.body);
      return sweep_of(piece, piece.body == bullet ? poses.start(bullet) : end, end);
    };
    const std::optional<float> time = time_of_impact(simulation.pieces[pair.a], sweep(pair.a),
                                                     simulation.pieces[pair.b], sweep(pair.b), 0);
    if (!time) continue;
    poses.displace(bullet, std::min(*time + impact_overlap / distance - 1, 0.0F) * path);
    poses.publish(bullet);
  }
}

}  // namespace fx2dio::solver
