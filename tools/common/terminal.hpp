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

/// A line on standard error that is redrawn as work goes on, and is gone afterwards. It shows only
/// on a terminal.
class Progress {
 public:
  explicit Progress(bool wanted = true);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { hide(); }

  void show(std::string_view text) const;
  /// Makes way for other output.
  void hide() const { show({}); }

 private:
  bool shown_;
};

enum class Style { error, warning, note, success, strong };

std::string styled(std::string_view text, Style style, bool color);

}  // namespace fx2dio::tools
