#include "diagnostics/reporter.hpp"

#include "diagnostics/codes/input.hpp"
#include "scene/limits.hpp"

namespace fx2dio {

Reporter Reporter::errors_only() {
  Reporter reporter;
  reporter.least_severity_ = Severity::error;
  return reporter;
}

std::uint32_t Reporter::add_source(std::shared_ptr<const SourceFile> source) {
  sources_.push_back(std::move(source));
  return sources_.size() - 1;
}

Location Reporter::whole_file(std::string name) {
  return {.file = add_source(std::make_shared<SourceFile>(std::move(name), ""))};
}

void Reporter::add(const Code& code, Subject subject, std::string message) {
  const auto keep = [&](const Code& row, std::string text) {
    diagnostics_.push_back({&row, row.severity, std::move(text),
                            position_of(sources_, subject.location), std::string(subject.object)});
  };
  if (code.severity != Severity::error || ++error_count_ <= limits::errors) {
    keep(code, std::move(message));
  } else if (error_count_ == limits::errors + 1) {
    keep(codes::limit_exceeded,
         fmt::format(codes::limit_exceeded.message, "the number of errors", limits::errors));
  }
}

}  // namespace fx2dio
