#pragma once

#include "common/command_line.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::tools {

/// Throws `UsageError` if the file that the option writes is an argument of the command, a source
/// of one of the scenes, or the value of one of the `other_options`.
void refuse_overwriting(const Arguments& arguments, std::string_view option,
                        std::initializer_list<const Scene*> scenes,
                        std::initializer_list<std::string_view> other_options = {});

}  // namespace fx2dio::tools
