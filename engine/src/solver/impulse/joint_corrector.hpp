#pragma once

#include "solver/contacts/kernel.hpp"
#include "solver/joints/joint_solver.hpp"

namespace fx2dio::solver {

/// Moves bodies to undo the drift of their joints. While positions are corrected, a body's turn
/// leads and its angle follows only when it is needed.
class JointCorrector {
 public:
  JointCorrector(const Mechanism& mechanism, Bodies& bodies);

  void place(int body, Vec position, float angle) {
    const Vec turn = turn_of(angle);
    bodies_.angles[body] = angle;
    known_turns_[body] = turn;
    store(bodies_.frames[body], position, turn);
  }
  void move(int body, Twist by) {
    place(body, bodies_.frames[body].position + by.linear(), bodies_.angles[body] + by.angular());
  }
  /// Brings a body's angle up to date with its turn.
  void catch_up(int body) {
    const Vec turn = bodies_.frames[body].turn;
    if (turn == known_turns_[body]) return;
    const Vec change = unrotate(known_turns_[body], turn);
    const float angle = 2 * change.y / std::max(1 + change.x, 1.0F);
    if (std::abs(angle) > slight_angle) return move(body, {{}, angle});
    bodies_.angles[body] += angle;
    known_turns_[body] = turn;
  }

  /// One pass over these linkages and every coupling.
  void correct(std::span<const int> linkages, const Progress& progress);

 private:
  // These tell whether the error that they met was more than the slop.
  bool correct(const Linkage& linkage);
  bool correct(const Coupling& coupling);
  bool correct_limit(const Linkage& hinge);
  bool correct_conditions(const Linkage& linkage, Block& block, Gradient& moves);
  void nudge(int body, Twist by);

  const Mechanism& mechanism_;
  Bodies& bodies_;
  std::vector<Vec> known_turns_;  // the turn that each body's angle stands for
};

}  // namespace fx2dio::solver
