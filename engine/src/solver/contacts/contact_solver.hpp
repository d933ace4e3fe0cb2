#pragma once

#include <array>

#include "solver/contacts/colouring.hpp"
#include "solver/contacts/kernel.hpp"

namespace fx2dio::solver {

/// Deals contacts into vector lanes, colour by colour, for the kernel whose width suits them.
class ContactSolver {
 public:
  ContactSolver(const Rules& rules, Bodies& bodies, const InstructionSet& instructions)
      : rules_(rules), bodies_(bodies), instructions_(instructions), colouring_(bodies) {}

  /// Returns a kernel that is ready to solve the chosen contacts, and has started warm if asked.
  ContactKernel& prepare(std::span<const int> chosen, std::span<Contact> contacts, bool warm);

 private:
  struct Member {
    int contact;
    int lower_body;
    int upper_body;

    bool operator==(const Member&) const = default;
  };

  /// False when they are the ones that were dealt last time.
  bool enrol(std::span<const int> chosen, std::span<const Contact> contacts);
  void deal();
  ContactKernel& kernel_for(Lanes lanes);

  const Rules& rules_;
  Bodies& bodies_;
  const InstructionSet& instructions_;
  Colouring colouring_;
  std::array<std::unique_ptr<ContactKernel>, 2> kernels_;
  ContactKernel* kernel_ = nullptr;
  std::vector<Member> members_;
  std::vector<std::uint8_t> colours_;
  std::vector<int> lanes_;
};

}  // namespace fx2dio::solver
