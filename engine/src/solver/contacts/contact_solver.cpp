#include "solver/contacts/contact_solver.hpp"

#include <utility>

namespace fx2dio::solver {
namespace {

// Wide vectors pay once the average colour holds this many contacts.
constexpr std::size_t wide_colour = 10;

}  // namespace

ContactKernel& ContactSolver::prepare(std::span<const int> chosen, std::span<Contact> contacts,
                                      bool warm) {
  if (enrol(chosen, contacts) || kernel_ == nullptr) deal();
  kernel_->prepare(lanes_, contacts, warm);
  if (warm) kernel_->warm_start();
  return *kernel_;
}

bool ContactSolver::enrol(std::span<const int> chosen, std::span<const Contact> contacts) {
  bool changed = members_.size() != chosen.size();
  members_.resize(chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const Contact& contact = contacts[chosen[i]];
    const Member member{chosen[i], std::min(contact.body_a, contact.body_b),
                        std::max(contact.body_a, contact.body_b)};
    changed = changed || member != members_[i];
    members_[i] = member;
  }
  return changed;
}

void ContactSolver::deal() {
  std::array<int, Colouring::overflow + 1> counts{};
  int used = 0;
  colours_.resize(members_.size());
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const int colour = colouring_.assign(members_[i].lower_body, members_[i].upper_body);
    colours_[i] = static_cast<std::uint8_t>(colour);
    ++counts[colour];
    used = std::max(used, colour + 1);
  }
  const bool fills_wide = members_.size() > wide_colour * (used + counts[Colouring::overflow]);
  kernel_ = &kernel_for(fills_wide ? Lanes::wide : Lanes::narrow);

  // Each colour starts a new vector, and so does each contact that found no colour.
  const int width = kernel_->width();
  const auto stride_of = [width](int colour) { return colour == Colouring::overflow ? width : 1; };
  std::array<int, Colouring::overflow + 1>& next_lane = counts;
  int total = 0;
  for (int colour = 0; colour < used; ++colour) {
    const int lanes = std::exchange(next_lane[colour], total) * stride_of(colour);
    total += (lanes + width - 1) / width * width;
  }
  lanes_.assign(total, idle_contact);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    lanes_[next_lane[colours_[i]]] = members_[i].contact;
    next_lane[colours_[i]] += stride_of(colours_[i]);
    colouring_.forget(members_[i].lower_body);
    colouring_.forget(members_[i].upper_body);
  }
}

ContactKernel& ContactSolver::kernel_for(Lanes lanes) {
  std::unique_ptr<ContactKernel>& kernel = kernels_[static_cast<int>(lanes)];
  if (!kernel) kernel = instructions_.make_kernel(lanes, rules_, bodies_);
  return *kernel;
}

}  // namespace fx2dio::solver
