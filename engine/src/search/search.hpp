#pragma once

#include "search/lowerer.hpp"

namespace fx2dio::search {

/// Finds, by simulation, the choices under which the lowered scene best follows the source, and has
/// the lowerer make room for what the source does. Nothing when `plain`, the candidate of the rules
/// of thumb, cannot be bettered. The result depends on the inputs alone, and the work is bounded in
/// proportion to the effort.
std::optional<Choices> better_choices(Lowerer& lowerer, const Candidate& plain);

}  // namespace fx2dio::search
