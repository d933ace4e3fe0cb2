#pragma once

#include "solver/contacts/contact_solver.hpp"
#include "solver/simulation.hpp"

namespace fx2dio::solver {

/// Bodies that touch or are joined, other than through a fixed one, form an island. They sleep and
/// wake together.
///
/// A few passes do not solve an island exactly, so its motion depends on the order of its
/// contacts and joints. Joints are taken as Box2D takes them, depth first from the newest body and
/// newest first at each body, and so are the contacts of a small island. A large one is chaotic in
/// any order, and takes the fastest.
class Islands {
 public:
  explicit Islands(Simulation& simulation);

  /// Finds each island that has a body awake, and wakes the rest of it.
  void find();
  /// Puts to sleep each island whose bodies have all rested long enough, unless it needs more
  /// position passes than a step has. `passes` is by number.
  void settle(std::span<const int> passes);

  std::size_t count() const { return ends_.size(); }
  /// By body, counting from 1; 0 for a body that is fixed or asleep.
  std::span<const int> numbers() const { return numbers_; }
  std::span<const int> bodies() const { return bodies_; }
  std::span<const ContactSolver::Member> contacts() const { return contacts_; }
  /// Neighbours share no body where that can be, so the processor overlaps their work.
  std::span<const int> linkages() const { return linkages_; }

  /// Each island's number with each of `Bodies::drifters` that it touches or holds, sorted.
  std::span<const std::pair<int, int>> drifters() const { return drifters_; }

 private:
  /// One end of a contact or a joint.
  struct Link {
    int other;
    int item;  // a contact, or a linkage
    int next;
  };
  struct Graph {
    void add(int a, int b, int item);

    std::vector<int> newest;  // by body
    std::vector<Link> links;
  };

  void explore(int seed);
  void interleave_linkages();
  template <class Visit>
  void follow(const Graph& graph, int body, Visit visit);

  Simulation& simulation_;
  Graph touches_;
  Graph joints_;

  std::vector<int> numbers_;
  std::vector<int> explored_;  // by body
  Colouring colouring_;
  std::vector<std::pair<int, int>> waves_;  // each with a linkage
  std::vector<int> stack_;
  std::vector<int> bodies_;
  std::vector<std::size_t> ends_;  // of each island in `bodies_`
  std::vector<ContactSolver::Member> contacts_;
  std::vector<int> linkages_;
  std::vector<std::pair<int, int>> drifters_;
};

}  // namespace fx2dio::solver
