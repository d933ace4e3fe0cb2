#include "solver/contacts/contact_solver.hpp"

#include <utility>

namespace fx2dio::solver {
namespace {

// Wide vectors pay once the average colour holds this many contacts.
constexpr std::size_t wide_colour = 7;

}  // namespace

void ContactSolver::deal(std::span<const Member> members, bool any_order) {
  colours_.resize(members.size());
  int used = 0;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    colours_[i] = member.in_order && !any_order
                      ? colouring_.next_in_order(member.body_a, member.body_b)
                      : colouring_.first_free(member.body_a, member.body_b);
    used = std::max(used, colours_[i] + 1);
  }
  kernel_ = &kernel_for(members.size() > wide_colour * used ? Lanes::wide : Lanes::narrow);

  // Each colour starts a new vector, whose width is a power of two.
  const int spare = kernel_->width() - 1;
  next_lanes_.assign(used, 0);
  for (const int colour : colours_) ++next_lanes_[colour];
  int total = 0;
  for (int& next : next_lanes_) total += (std::exchange(next, total) + spare) & ~spare;
  lanes_.resize(total);
  std::ranges::fill(lanes_, idle_contact);
  for (std::size_t i = 0; i < members.size(); ++i) {
    lanes_[next_lanes_[colours_[i]]++] = members[i].contact;
    colouring_.forget(members[i].body_a);
    colouring_.forget(members[i].body_b);
  }
}

ContactKernel& ContactSolver::prepare(std::span<Contact> contacts, bool warm) {
  kernel_->prepare(lanes_, contacts, warm);
  if (warm) kernel_->warm_start();
  return *kernel_;
}

ContactKernel& ContactSolver::kernel_for(Lanes lanes) {
  std::unique_ptr<ContactKernel>& kernel = kernels_[static_cast<int>(lanes)];
  if (!kernel) kernel = instructions_.make_kernel(lanes, rules_, bodies_);
  return *kernel;
}

}  // namespace fx2dio::solver
