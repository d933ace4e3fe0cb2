#pragma once

#include <limits>
#include <string>

#include "fx2dio/diagnostic.hpp"
#include "text/json.hpp"

// Diagnostics as people and programs read them.
namespace fx2dio::tools {

struct DiagnosticStyle {
  static constexpr std::size_t all = std::numeric_limits<std::size_t>::max();

  bool color = false;
  /// How many of one code in one file are shown before the rest fold into a count.
  std::size_t errors_shown = 5;
  std::size_t others_shown = 1;
};

/// `file:line:column`, or as much of it as is known.
std::string position_text(const Position& position);
/// The source line and a caret under the column; empty when there is no line.
std::string excerpt_text(const Position& position, bool color);
/// `file:line:column: severity: message [code]`, the source line, a caret and the cure.
std::string diagnostic_text(const Diagnostic& diagnostic, bool color);
std::string diagnostics_text(const Diagnostics& diagnostics, const DiagnosticStyle& style);
/// To standard error, in the default style.
void print_diagnostics(const Diagnostics& diagnostics);

/// "2 errors, 1 warning", or nothing when there are no diagnostics.
std::string tally(const Diagnostics& diagnostics);

/// Adds `file`, `line` and `column` to an open object.
void write_position(JsonWriter& json, const Position& position);
/// Adds the member `diagnostics` to an open object.
void write_diagnostics(JsonWriter& json, const Diagnostics& diagnostics);

}  // namespace fx2dio::tools
