#pragma once

#include <array>

#include "common/command_line.hpp"
#include "fx2dio/trace.hpp"

namespace fx2dio::tools {

/// One of the two files: a scene or a trace.
struct Operand {
  LoadStatus status = LoadStatus::unreadable;
  std::string name;
  Scene scene;
  std::optional<Trace> trace;
  Diagnostics diagnostics;
};

/// Reads A and B at once. A trace comes second, whichever was named first.
std::array<Operand, 2> read_operands(const Arguments& arguments);

}  // namespace fx2dio::tools
