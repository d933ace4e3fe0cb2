#pragma once

#include <exception>
#include <string>
#include <string_view>

// The standard streams. Text that came from a user's file goes through `printable` first.
namespace fx2dio::tools {

struct ClosedPipe : std::exception {};

/// Writes to standard output at once, so pass it large pieces. Throws when that fails.
void print(std::string_view text);
void print_error(std::string_view text);

/// Whether the stream is a terminal, and neither NO_COLOR nor TERM=dumb is set.
bool output_has_color();
bool errors_have_color();
/// Whether standard error is a terminal on which a line can be redrawn.
bool shows_progress();

enum class Style { error, warning, note, success, strong };

std::string styled(std::string_view text, Style style, bool color);

}  // namespace fx2dio::tools
