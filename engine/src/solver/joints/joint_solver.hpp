#pragma once

#include "solver/joints/block.hpp"
#include "solver/joints/mechanism.hpp"

namespace fx2dio::solver {

/// Solves joints by impulses on velocities.
class JointSolver {
 public:
  /// How a motor or a spring is solved beside the rigid parts of its joint.
  enum class Drives : std::uint8_t {
    alone,       ///< first, as in Box2D, so that it takes many passes to lift a load on a long arm
    with_locks,  ///< as one block, so that one pass is enough
  };

  JointSolver(const Mechanism& mechanism, Bodies& bodies, Drives drives);

  /// Reads these linkages, which `solve` then takes in turn, and applies their last impulses again
  /// if `warm`. The list must last until the solve is over.
  void prepare(std::span<const int> linkages, float time, bool warm);
  /// One pass. Returns the most that it changed any speed, in m/s or rad/s.
  float solve();

 private:
  /// What a drive adds to the rate to be cancelled: `bias` plus `softness` times its impulse.
  struct Aim {
    float bias = 0;
    float softness = 0;
  };
  struct Row {
    Gradient gradient;
    Aim aim;
    float mass = 0;  // zero while it has nothing to do
    float least = 0;
    float most = 0;
    float impulse = 0;
    int condition = 0;
  };
  struct Unit {
    int a = 0;
    int b = 0;
    int first_row = 0;
    int end_row = 0;
    Law pin = Law::none;

    Vec arm_a;
    Vec arm_b;
    PinMass mass;
    Vec bias;
    float softness = 0;
    float most = 0;
    // These let the pin be solved in vector registers, whose first two lanes hold x and y.
    Twist impulse;
    Twist swing_a;  // the anchor's velocity at unit spin
    Twist swing_b;
    std::array<Twist, 2> cure;       // the impulse that cancels a unit of slip along x, and along y
    std::array<Gradient, 2> effect;  // of each cure on the bodies' velocities
  };
  struct Gearing {
    CouplingReading reading;
    float impulse = 0;
  };

  static Aim aim_of(const Drive& drive, float error, float response, float time);
  void add_unit(const Linkage& linkage);
  void prepare_pin(Unit& unit, const Pin& pin, float time);
  void prepare_rows(const Unit& unit, float time);
  Twist carried_by_rows(const Unit& unit) const;
  void start_warm(const Unit& unit);
  Float4 solve(Unit& unit);
  void push(const Gearing& gearing, float impulse);

  const Mechanism& mechanism_;
  Bodies& bodies_;
  Drives drives_;
  std::span<const int> order_;
  std::vector<Unit> units_;  // by linkage
  std::vector<Row> rows_;
  std::vector<Gearing> gearings_;
};

/// How far past a limit the coordinate may rest.
float slop_of(const Coordinate& coordinate);
/// A limit whose ends are closer than its slop holds like a lock.
Law law_in_effect(const Condition& condition);

}  // namespace fx2dio::solver
