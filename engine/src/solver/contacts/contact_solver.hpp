#pragma once

#include <array>

#include "solver/contacts/colouring.hpp"
#include "solver/contacts/kernel.hpp"

namespace fx2dio::solver {

/// A pass that changes no speed by more than this, in m/s, leaves nothing for further passes to do.
inline constexpr float settled_speed = 2e-5F;

/// Deals contacts into vector lanes, colour by colour, for the kernel whose width suits them.
class ContactSolver {
 public:
  /// A contact to be solved.
  struct Member {
    int contact;
    int body_a;
    int body_b;
    bool in_order = false;  ///< after each earlier member that shares a body with it

    bool operator==(const Member&) const = default;
  };

  ContactSolver(const Rules& rules, Bodies& bodies, const InstructionSet& instructions)
      : rules_(rules), bodies_(bodies), instructions_(instructions), colouring_(bodies) {}

  /// Holds until the next call. With `any_order`, no member is taken in order.
  void deal(std::span<const Member> members, bool any_order = false);
  /// Returns a kernel that is ready to solve what was dealt, and has started warm if asked.
  ContactKernel& prepare(std::span<Contact> contacts, bool warm);

 private:
  ContactKernel& kernel_for(Lanes lanes);

  const Rules& rules_;
  Bodies& bodies_;
  const InstructionSet& instructions_;
  Colouring colouring_;
  std::array<std::unique_ptr<ContactKernel>, 2> kernels_;
  ContactKernel* kernel_ = nullptr;
  std::vector<int> colours_;     // by member
  std::vector<int> next_lanes_;  // by colour
  std::vector<int> lanes_;
};

}  // namespace fx2dio::solver
