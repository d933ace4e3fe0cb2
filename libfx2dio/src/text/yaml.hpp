#pragma once

#include <string>
#include <string_view>

namespace fx2dio {

/// Appends a one-line scalar that every YAML version reads as this text, in a block or a flow, as
/// a key or a value. It has quotes only where it needs them.
void append_yaml_string(std::string& out, std::string_view text);

}  // namespace fx2dio
