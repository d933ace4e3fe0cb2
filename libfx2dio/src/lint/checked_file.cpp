#include "lint/checked_file.hpp"

#include "io/read.hpp"
#include "lint/schema/wording.hpp"

namespace fx2dio::linting {

std::optional<Document> read_checked(const std::filesystem::path& path, std::string_view schema,
                                     Reporter& reporter, Diagnostics& problems) {
  auto source = read_source(path, reporter);
  auto document = source ? parse_document(std::move(source), reporter) : std::nullopt;
  Diagnostics found = reporter.take();
  if (document) {
    Findings faults(reporter.sources());
    check_schema(*document, Schema::of(schema), faults);
    for (LintFinding& fault : faults.take()) found.push_back(std::move(fault.diagnostic));
  }
  if (found.empty()) return document;
  for (Diagnostic& problem : found) {
    problems.emplace_back(std::move(problem)).severity = Severity::error;
  }
  return {};
}

std::optional<Severity> severity_named(Node word) {
  for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
    if (word.text() == name_of(severity)) return severity;
  }
  return {};
}

std::filesystem::path path_from(const std::filesystem::path& folder,
                                const std::filesystem::path& file) {
  const auto whole = [](const std::filesystem::path& path) {
    return std::filesystem::absolute(path.empty() ? "." : path).lexically_normal();
  };
  return whole(file).lexically_relative(whole(folder));
}

}  // namespace fx2dio::linting
