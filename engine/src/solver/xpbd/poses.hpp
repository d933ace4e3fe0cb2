#pragma once

#include <utility>

#include "solver/bodies.hpp"

namespace fx2dio::solver {

/// Moves bodies through a substep and works out their velocities from how far they went. Poses are
/// float32, so far from the origin those velocities are coarse, as Fx2D's are; what rounding takes
/// from each move is carried over to the next.
class Poses {
 public:
  explicit Poses(Bodies& bodies) : bodies_(bodies), ledgers_(bodies.frames.size()) {
    for (int body = 0; body < bodies.ground; ++body) stand(body);
  }

  Twist pose(int body) const { return ledgers_[body].pose; }
  /// Where the substep found the body, had it been displaced as it has been since.
  Twist start(int body) const { return ledgers_[body].start; }

  /// Starts a step, with the angle within [-pi, pi] and a turn that is free of drift.
  void tidy(int body) {
    float& angle = bodies_.angles[body];
    if (std::abs(angle) > half_turn) {
      const float within = wrapped(angle);
      bodies_.laps[body] += std::round((angle - within) / full_turn);
      angle = within;
    }
    bodies_.frames[body].turn = turn_of(angle);
    stand(body);
  }

  /// Starts a substep: the body goes where its velocity takes it.
  void advance(int body, float time) {
    Ledger& ledger = ledgers_[body];
    ledger.start = ledger.pose;
    set_pose(body, carried_sum(ledger.pose, time * bodies_.velocities[body], ledger.travel));
  }

  /// For a body that may be woken in the middle of a substep, without having advanced.
  void stand(int body) {
    ledgers_[body].start =
        ledgers_[body].pose = {bodies_.frames[body].position, bodies_.angles[body]};
  }

  /// Undoes the advance along each axis on which it leaves the walls.
  void confine(int body, Vec walls) {
    const Vec origin = bodies_.origin(body);
    if (origin.x > 0 && origin.y > 0 && origin.x < walls.x && origin.y < walls.y) return;
    Twist& velocity = bodies_.velocities[body];
    const Int4 stopped{leaves_walls(origin.x, velocity.x(), walls.x),
                       leaves_walls(origin.y, velocity.y(), walls.y)};

    const Ledger& ledger = ledgers_[body];
    set_pose(body, stopped != 0 ? ledger.start.lanes : ledger.pose.lanes);
    velocity = stopped != 0 ? Float4{} : velocity.lanes;
  }

  /// Moves a body without adding to its velocity. `Bodies` shows it only after `publish`.
  void displace(int body, Twist move) {
    ledgers_[body].start += move;
    ledgers_[body].pose += move;
  }
  void publish(int body) { set_pose(body, ledgers_[body].pose); }
  /// Moves a body, and so changes its velocity.
  void correct(int body, const Twist& move) {
    set_pose(body, carried_sum(ledgers_[body].pose, move, ledgers_[body].corrections));
  }

  /// Ends a substep.
  void derive_velocity(int body, float per_time) {
    Twist moved = ledgers_[body].pose - ledgers_[body].start;
    if (std::abs(moved.angular()) > half_turn) moved = {moved.linear(), wrapped(moved.angular())};
    bodies_.velocities[body] = per_time * moved;
  }

 private:
  struct Ledger {
    Twist pose;  // as in `Bodies`, but in one register
    Twist start;
    Twist travel;  // what rounding has kept back
    Twist corrections;
  };

  // Kahan's summation.
  static Twist carried_sum(const Twist& pose, const Twist& move, Twist& carry) {
    const Twist owed = move + carry;
    const Twist result = pose + owed;
    carry = owed - (result - pose);
    return result;
  }

  void set_pose(int body, Twist pose) {
    Frame& frame = bodies_.frames[body];
    ledgers_[body].pose = pose;
    const float change = pose.angular() - std::exchange(bodies_.angles[body], pose.angular());
    if (std::abs(change) <= slight_angle) [[likely]] {
      turn_slightly(frame, pose.lanes, splat(change));
    } else {
      store(frame, pose.linear(), turn_of(pose.angular()));
    }
  }

  Bodies& bodies_;
  std::vector<Ledger> ledgers_;
};

}  // namespace fx2dio::solver
