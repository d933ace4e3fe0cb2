#pragma once

#include "common/command_line.hpp"
#include "convert/job.hpp"

namespace fx2dio::tools {

Program convert_program();

/// All but the layer matrix, which has to be loaded. Throws `UsageError`.
Settings settings_of(const Arguments& arguments);

}  // namespace fx2dio::tools
