#pragma once

#include "solver/bodies.hpp"

namespace fx2dio::solver {

/// Moves bodies through a substep and works out their velocities from how far they went. Poses are
/// float32, so far from the origin those velocities are coarse, as Fx2D's are; what rounding takes
/// from each move is carried over to the next.
class Poses {
 public:
  explicit Poses(Bodies& bodies) : bodies_(bodies), ledgers_(bodies.frames.size()) {
    for (const int body : bodies.movers) stand(body);
  }

  /// Starts a substep: the body goes where its velocity takes it.
  void advance(int body, float time) {
    float& angle = bodies_.angles[body];
    if (std::abs(angle) > half_turn) {
      const float within = wrapped(angle);
      bodies_.laps[body] += std::round((angle - within) / full_turn);
      angle = within;
    }
    Ledger& ledger = ledgers_[body];
    ledger.start = pose_of(body);
    const Twist pose = carried_sum(ledger.start, time * bodies_.velocities[body], ledger.travel);
    angle = pose.angular;
    bodies_.frames[body] = {pose.linear(), turn_of(angle)};
  }

  /// For a body that may be woken in the middle of a substep, without having advanced.
  void stand(int body) { ledgers_[body].start = pose_of(body); }

  /// Undoes the advance along each axis on which it leaves the walls.
  void confine(int body, Vec walls) {
    const Vec origin = bodies_.origin(body);
    Vec& position = bodies_.frames[body].position;
    Twist& velocity = bodies_.velocities[body];
    if (leaves_walls(origin.x, velocity.x, walls.x)) {
      position.x = ledgers_[body].start.x;
      velocity.x = 0;
    }
    if (leaves_walls(origin.y, velocity.y, walls.y)) {
      position.y = ledgers_[body].start.y;
      velocity.y = 0;
    }
  }

  /// Moves a body without adding to its velocity.
  void displace(int body, const Twist& move) {
    ledgers_[body].start += move;
    set_pose(body, pose_of(body) + move);
  }
  /// Moves a body, and so changes its velocity.
  void correct(int body, const Twist& move) {
    set_pose(body, carried_sum(pose_of(body), move, ledgers_[body].corrections));
  }

  /// Ends a substep.
  void derive_velocity(int body, float per_time) {
    Twist moved = pose_of(body) - ledgers_[body].start;
    moved.angular = wrapped(moved.angular);
    bodies_.velocities[body] = per_time * moved;
  }

 private:
  struct Ledger {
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

  Twist pose_of(int body) const {
    return twist(bodies_.frames[body].position, bodies_.angles[body]);
  }

  void set_pose(int body, const Twist& pose) {
    Frame& frame = bodies_.frames[body];
    const float change = pose.angular - bodies_.angles[body];
    bodies_.angles[body] = pose.angular;
    frame = {pose.linear(), std::abs(change) <= slight_angle ? turned_slightly(frame.turn, change)
                                                             : turn_of(pose.angular)};
  }

  Bodies& bodies_;
  std::vector<Ledger> ledgers_;
};

}  // namespace fx2dio::solver
