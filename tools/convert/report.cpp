#include "convert/report.hpp"

#include "common/diagnostics.hpp"
#include "scene/properties.hpp"

namespace fx2dio::tools {
namespace {

constexpr int report_version = 1;
constexpr auto one_line = JsonWriter::Layout::one_line;

void write_properties(JsonWriter& json, const std::vector<Property>& properties) {
  json.key("properties").begin_array();
  for (const Property& property : properties) {
    json.begin_object(one_line).member("name", property.name).member("type", type_name(property));
    std::visit([&](const auto& value) { json.member("value", value); }, property.value);
    json.end();
  }
  json.end();
}

void write_mappings(JsonWriter& json, std::string_view key, std::string_view new_names_key,
                    const std::vector<Mapping>& mappings) {
  json.key(key).begin_array();
  for (const Mapping& mapping : mappings) {
    json.begin_object(one_line);
    if (mapping.body != no_index) json.member("body", mapping.body);
    json.member("source", mapping.source).member("name", mapping.name);
    json.key(new_names_key).list(mapping.new_names);
    if (!mapping.properties.empty()) write_properties(json, mapping.properties);
    json.end();
  }
  json.end();
}

void write_result(JsonWriter& json, const Job& job) {
  const Report& report = job.conversion.report;
  json.member("input", job.input.path.string()).member("output", job.output.string());
  json.member("written", job.delivered);
  if (job.verification) json.member("verdict", name_of(job.verification->verdict));
  json.member("offset", report.offset).member("mass_scale", report.mass_scale);
  write_mappings(json, "bodies", "entities", report.bodies);
  write_mappings(json, "fixtures", "entities", report.fixtures);
  write_mappings(json, "joints", "joints", report.joints);
  write_properties(json, report.properties);
  json.key("disable_collision").begin_array();
  for (const auto& [a, b] : report.disable_collision) {
    json.begin_array(one_line).value(a).value(b).end();
  }
  json.end().key("decisions").begin_array();
  for (const Decision& decision : report.decisions) {
    json.begin_object(one_line).member("object", decision.object).member("topic", decision.topic);
    json.member("chosen", decision.chosen).end();
  }
  json.end();
}

JsonWriter begin_report(Format to) {
  JsonWriter json;
  json.begin_object().member("version", report_version).member("format", name_of(to));
  return json;
}

}  // namespace

std::string report_of_file(const Job& job, Format to) {
  JsonWriter json = begin_report(to);
  write_result(json, job);
  write_diagnostics(json, job.conversion.diagnostics);
  return json.end().take();
}

std::string report_of_folder(std::span<const Job> jobs, Format to) {
  JsonWriter json = begin_report(to);
  Diagnostics all;
  json.key("files").begin_array();
  for (const Job& job : jobs) {
    write_result(json.begin_object(), job);
    json.end();
    all.insert(all.end(), job.conversion.diagnostics.begin(), job.conversion.diagnostics.end());
  }
  write_diagnostics(json.end(), all);
  return json.end().take();
}

}  // namespace fx2dio::tools
