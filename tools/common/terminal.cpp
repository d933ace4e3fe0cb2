#include "common/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace fx2dio::tools {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_capable_terminal(int stream) { return isatty(stream) != 0 && variable("TERM") != "dumb"; }
bool has_color(int stream) { return variable("NO_COLOR").empty() && is_capable_terminal(stream); }

bool write(std::FILE* stream, std::string_view text) {
  return text.empty() ||
         (std::fwrite(text.data(), text.size(), 1, stream) == 1 && std::fflush(stream) == 0);
}

}  // namespace

void print(std::string_view text) {
  if (write(stdout, text)) return;
  if (errno == EPIPE) throw ClosedPipe{};
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void print_error(std::string_view text) { write(stderr, text); }

bool output_has_color() { return has_color(STDOUT_FILENO); }
bool errors_have_color() { return has_color(STDERR_FILENO); }

Progress::Progress(bool wanted) : shown_(wanted && is_capable_terminal(STDERR_FILENO)) {}

void Progress::show(std::string_view text) const {
  if (shown_) print_error(std::string("\r\x1b[K").append(text));
}

std::string styled(std::string_view text, Style style, bool color) {
  constexpr std::array<std::string_view, 5> codes{"1;31", "1;33", "1;36", "1;32", "1"};
  if (!color) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
}

}  // namespace fx2dio::tools
