#pragma once

#include "solver/collision/time_of_impact.hpp"
#include "solver/contacts/contact_solver.hpp"
#include "solver/impulse/joint_corrector.hpp"
#include "solver/simulation.hpp"

namespace fx2dio::solver {

/// Continuous collision. After a step, each dynamic body is taken back to its first impact with a
/// body that is not dynamic, or a bullet to its first with any, and spends the time left from
/// there.
class Impacts {
 public:
  Impacts(Simulation& simulation, JointCorrector& corrector);

  /// Notes where the bodies are before they move.
  void begin_step();
  /// Returns the number of impacts. The pairs must be up to date, and are so afterwards.
  int resolve();

 private:
  struct Start {
    Frame frame;
    float angle = 0;
    float time = 0;
  };
  struct Candidate {
    int a;
    int b;
    int other_body;
    std::optional<float> time;
  };

  Sweep sweep_of(int body) const;
  void restart(int body, float time);
  void place(int body, float time);
  std::optional<float> impact_time(const Piece& a, const Piece& b) const;
  void find_suspects();
  int resolve(int body);
  void report_touches();
  void find_candidates(int body);
  const Candidate* first_impact();
  bool add_contact(const Candidate& candidate, float time);
  void solve_impact(int body, const Candidate& impact, float time);

  Simulation& simulation_;
  Bodies& bodies_;
  JointCorrector& corrector_;
  ContactSolver solver_;
  bool has_kinematic_ = false;
  std::vector<Start> starts_;
  std::vector<Candidate> candidates_;
  std::vector<std::pair<int, int>> struck_;  // pieces, in this step
  std::vector<Contact> contacts_;
  std::vector<ContactSolver::Member> chosen_;
  std::vector<int> suspects_;                    // bodies that may have met an impact
  std::vector<std::pair<int, Frame>> borrowed_;  // kinematic bodies, and where they belong
};

}  // namespace fx2dio::solver
