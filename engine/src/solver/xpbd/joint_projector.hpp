#pragma once

#include "solver/simulation.hpp"
#include "solver/xpbd/poses.hpp"

namespace fx2dio::solver {

/// One pass of extended position-based dynamics (Macklin, Müller and Chentanez, 2016) over the
/// rigid parts of the joints, one number at a time and in the scene's order. So few passes leave
/// welds soft, as they are in Fx2D.
class JointProjector {
 public:
  JointProjector(Simulation& simulation, Poses& poses);

  void project();

 private:
  /// A linkage. Its pin is solved in vectors that hold A's numbers and then B's.
  struct Task {
    Float4 anchors_x;  // these two give the anchors' arms when multiplied by the turns
    Float4 anchors_y;
    Float4 inverse_masses;
    Float4 inverse_inertias;
    std::span<const Condition> conditions;
    int a;
    int b;
    float softness;
    bool pinned;
  };

  Task task_for(const Linkage& linkage) const;
  void project_pin(const Task& task);
  void correct(int body, Twist move);
  void project(const Condition& condition, float softness);
  void project(const Coupling& coupling);
  void remove(int a, int b, const Gradient& gradient, float error, float softness);

  const Mechanism& mechanism_;
  const Quirks& quirks_;
  Bodies& bodies_;
  Poses& poses_;
  float per_time_squared_;
  // Each body meets its joints in the scene's order, but neighbours share no body where that can
  // be, so the processor overlaps their work.
  std::vector<Task> tasks_;
};

}  // namespace fx2dio::solver
