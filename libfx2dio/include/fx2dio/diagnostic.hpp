#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fx2dio/source.hpp"

namespace fx2dio {

enum class Severity { note, warning, error };

/// One row of the table of diagnostics.
struct Code {
  std::string_view name;  ///< stable, such as "unknown-key"
  Severity severity;
  std::string_view message;      ///< with a {} for each argument
  std::string_view cure;         ///< what to do about it; may be empty
  std::string_view explanation;  ///< why it happens and what follows from it
};

struct Diagnostic {
  const Code* code = nullptr;
  Severity severity = Severity::error;
  std::string message;
  Position position;
  std::string object;  ///< the name of the body or joint concerned, if there is one
};

using Diagnostics = std::vector<Diagnostic>;

std::string_view name_of(Severity severity);
bool has_errors(const Diagnostics& diagnostics);
std::size_t count_of(const Diagnostics& diagnostics, Severity severity);

/// The whole table, in a fixed order.
std::span<const Code* const> all_codes();
/// Null when no code has that name.
const Code* find_code(std::string_view name);

}  // namespace fx2dio
