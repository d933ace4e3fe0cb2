#pragma once

#include <string_view>

namespace fx2dio {

bool is_utf8(std::string_view text);

}  // namespace fx2dio
