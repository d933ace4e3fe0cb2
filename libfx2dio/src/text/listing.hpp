#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fx2dio {

/// "1 pair", "2 pairs", "2 bodies".
std::string counted(std::size_t count, std::string_view noun);

/// "a", "a and b", "a, b and c"; past `most` items, "a, b and 7 more".
std::string listing(std::span<const std::string> items, std::size_t most = 8);

}  // namespace fx2dio
