#pragma once

#include "lint/rule_set.hpp"

// The parts of `fx2d_rules`. Each takes the quirks of the engine that will run the file.
namespace fx2dio::linting {

void check_fx2d_entities(const Context& context, const Quirks& quirks);
void check_fx2d_joints(const Context& context, const Quirks& quirks);
void check_fx2d_chains(const Context& context);

}  // namespace fx2dio::linting
