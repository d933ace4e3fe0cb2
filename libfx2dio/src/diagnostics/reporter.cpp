#include "diagnostics/reporter.hpp"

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
  if (code.severity == Severity::error && ++error_count_ > limits::errors) return;
  diagnostics_.push_back({&code, code.severity, std::move(message),
                          position_of(sources_, subject.location), std::string(subject.object)});
}

}  // namespace fx2dio
