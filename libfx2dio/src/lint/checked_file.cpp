#include "lint/checked_file.hpp"

#include <algorithm>

#include "io/read.hpp"
#include "io/real_path.hpp"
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
  const auto climb = [](const std::filesystem::path& path) {
    return std::count(path.begin(), path.end(), "..");
  };
  const std::filesystem::path typed = whole(file);
  std::filesystem::path best = typed.lexically_relative(whole(folder));
  if (climb(best) == 0) return best;

  // The two may be reached by different links. Those are followed only as far as that brings the
  // file nearer, so that a link within the folder keeps its own name.
  const std::filesystem::path real_folder = real_path(whole(folder));
  std::filesystem::path head;
  for (const std::filesystem::path& part : typed.parent_path()) {
    head /= part;
    if (std::error_code unknown; head.has_relative_path() && !is_symlink(head, unknown)) continue;
    const auto way =
        (real_path(head) / typed.lexically_relative(head)).lexically_relative(real_folder);
    if (climb(way) < climb(best)) best = way;
  }
  return best;
}

}  // namespace fx2dio::linting
