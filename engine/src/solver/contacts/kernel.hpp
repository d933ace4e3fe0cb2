#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "solver/bodies.hpp"
#include "solver/contacts/contact.hpp"

namespace fx2dio::solver {

/// Which islands still need their positions corrected.
struct Progress {
  std::span<const int> islands;  ///< by body
  std::span<int> passes;         ///< that each island has been found to need
  int pass = 0;

  int island_of(int a, int b) const { return std::max(islands[a], islands[b]); }
  bool is_done(int island) const { return passes[island] <= pass; }
  void ask_for_another(int island) const { passes[island] = pass + 2; }
};

/// Solves contacts a vector at a time, by one method.
class ContactKernel {
 public:
  virtual ~ContactKernel() = default;

  virtual int width() const = 0;
  /// `lanes` indexes `contacts`; no two in a run of `width` may move the same body. Both must
  /// last until the solve is over.
  virtual void prepare(std::span<const int> lanes, std::span<Contact> contacts, bool warm) = 0;
  /// Applies the impulses that `prepare` took over.
  virtual void warm_start() = 0;
  /// One pass. Returns about the most that it changed any speed, in m/s.
  virtual float solve_velocities() = 0;
  virtual void store_impulses() = 0;
  /// Removes this share of each overlap, and returns the deepest that it met, in m. Only the
  /// impulse method does so after solving velocities.
  virtual float push_apart(float /*share*/, const Progress* /*progress*/ = nullptr) { return 0; }
};

/// Few contacts do not fill wide vectors, and are solved sooner in narrow ones.
enum class Lanes { narrow, wide };

struct InstructionSet {
  std::string_view name;
  std::unique_ptr<ContactKernel> (*make_kernel)(Lanes, const Rules&, Bodies&);
};

/// Those that this processor runs, fastest first. All give the same bits.
std::span<const InstructionSet> instruction_sets();

}  // namespace fx2dio::solver
