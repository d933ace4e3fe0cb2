#pragma once

#include <string>
#include <string_view>

namespace fx2dio {

bool is_utf8(std::string_view text);
std::size_t character_count(std::string_view text);

/// Appends the text with JSON's escapes for control characters, line separators, changes of
/// direction and the ASCII characters in `special`. Bytes that are not UTF-8 become U+FFFD.
void append_escaped(std::string& out, std::string_view text, std::string_view special = {});

/// The text on one line and harmless to a terminal.
std::string printable(std::string_view text);

}  // namespace fx2dio
