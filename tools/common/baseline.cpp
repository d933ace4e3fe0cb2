#include "common/baseline.hpp"

#include "lint/checked_file.hpp"
#include "text/json.hpp"
#include "text/utf8.hpp"

namespace fx2dio::embedded {
extern const std::string_view baseline_schema;
}

namespace fx2dio::tools {
namespace {

constexpr int version = 1;
/// A level that is saved again moves its numbers a little.
constexpr double tolerated_growth = 1.05;

/// A size that JSON can hold; one that is not a number counts as the worst.
double bounded(double size) {
  constexpr double worst = 1e30;
  return size < worst ? size : worst;
}

}  // namespace

Baseline::Baseline(const std::filesystem::path& path) : folder_(path.parent_path()) {}

std::string Baseline::stored_name(const std::filesystem::path& file) const {
  const std::string name = linting::path_from(folder_, file).generic_string();
  return is_utf8(name) ? name : printable(name);  // JSON holds nothing else
}

Baseline::Key Baseline::key_of(const BaselineEntry& finding) const {
  return {stored_name(finding.file), finding.object, finding.code, finding.place, finding.severity};
}

std::optional<Baseline> Baseline::read(const std::filesystem::path& path, Diagnostics& problems) {
  Reporter reporter;
  const auto document = linting::read_checked(path, embedded::baseline_schema, reporter, problems);
  if (!document) return {};
  Baseline baseline(path);
  for (const Node entry : document->root()["accepted"]) {
    const auto text = [&](std::string_view key) { return entry[key].text().value_or(""); };
    const Key key(text("file"), text("object"), text("code"), text("place"),
                  linting::severity_named(entry["severity"]).value_or(Severity::note));
    baseline.sizes_[key].insert(entry["size"].number().value_or(0));
  }
  return baseline;
}

std::optional<OutputFile> Baseline::updated(const std::filesystem::path& path,
                                            std::span<const std::filesystem::path> examined,
                                            std::span<const BaselineEntry> findings,
                                            Diagnostics& problems) {
  std::error_code absent;
  const bool exists = std::filesystem::file_size(path, absent) > 0 && !absent;
  std::optional<Baseline> baseline = exists ? read(path, problems) : Baseline(path);
  if (!baseline) return {};

  std::set<std::string> renewed;
  for (const std::filesystem::path& file : examined) renewed.insert(baseline->stored_name(file));
  for (const BaselineEntry& each : findings) renewed.insert(baseline->stored_name(each.file));
  std::erase_if(baseline->sizes_,
                [&](const auto& entry) { return renewed.contains(std::get<0>(entry.first)); });
  for (const BaselineEntry& each : findings) {
    baseline->sizes_[baseline->key_of(each)].insert(bounded(each.size));
  }
  return OutputFile{path, baseline->text()};
}

bool Baseline::accept(const BaselineEntry& finding) {
  Key key = key_of(finding);
  auto entry = sizes_.lower_bound(key);
  std::get<Severity>(key) = Severity::error;
  for (; entry != sizes_.end() && entry->first <= key; ++entry) {
    const auto size = entry->second.lower_bound(bounded(finding.size) / tolerated_growth);
    if (size == entry->second.end()) continue;
    entry->second.erase(size);
    return true;
  }
  return false;
}

std::string Baseline::text() const {
  JsonWriter json;
  json.begin_object().member("version", version).key("accepted").begin_array();
  for (const auto& [key, sizes] : sizes_) {
    const auto& [file, object, code, place, severity] = key;
    for (const double size : sizes) {
      json.begin_object(JsonWriter::Layout::one_line).member("file", file).member("code", code);
      if (!object.empty()) json.member("object", object);
      if (!place.empty()) json.member("place", place);
      json.member("severity", name_of(severity));
      if (size > 0) json.member("size", size);
      json.end();
    }
  }
  return json.end().end().take();
}

}  // namespace fx2dio::tools
