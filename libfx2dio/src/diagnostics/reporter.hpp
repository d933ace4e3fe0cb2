#pragma once

#include <fmt/core.h>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/object.hpp"

namespace fx2dio {

/// Where a diagnostic points, and the name of the object that it is about.
struct Subject {
  Subject() = default;
  Subject(Location where, std::string_view name = {}) : location(where), object(name) {}
  Subject(const Object& about) : location(about.location), object(about.name) {}

  Location location;
  std::string_view object;
};

/// The one channel through which the library says anything.
class Reporter {
 public:
  explicit Reporter(Sources sources = {}) : sources_(std::move(sources)) {}

  /// Keeps only errors, for trial runs whose remarks nobody will read.
  static Reporter errors_only();

  /// The arguments are checked against the code's message at compile time.
  template <const Code& Row, class... Arguments>
  void report(Subject subject, const Arguments&... arguments) {
    if (Row.severity < least_severity_) return;
    add(Row, subject, fmt::format(Row.message, arguments...));
  }

  /// Returns the index that locations in this file carry.
  std::uint32_t add_source(std::shared_ptr<const SourceFile> source);
  /// Stands for a file that has not been read, such as an output.
  Location whole_file(std::string name);
  const Sources& sources() const { return sources_; }

  std::size_t error_count() const { return error_count_; }
  bool failed() const { return error_count_ > 0; }
  const Diagnostics& diagnostics() const { return diagnostics_; }
  Diagnostics take() { return std::move(diagnostics_); }

 private:
  void add(const Code& code, Subject subject, std::string message);

  Sources sources_;
  Diagnostics diagnostics_;
  std::size_t error_count_ = 0;
  Severity least_severity_ = Severity::note;
};

}  // namespace fx2dio
