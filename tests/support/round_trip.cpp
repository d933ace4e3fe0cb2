#include "support/round_trip.hpp"

#include <stdexcept>

#include "formats/handler.hpp"
#include "fx2dio/convert.hpp"

namespace fx2dio::testing {
namespace {

void require_no_errors(const Diagnostics& diagnostics) {
  for (const Diagnostic& each : diagnostics) {
    if (each.severity == Severity::error) {
      throw std::runtime_error(each.message + " in: " + each.position.excerpt);
    }
  }
}

}  // namespace

std::string Written::said(std::string_view code) const {
  std::string messages;
  for (const Diagnostic& each : diagnostics) {
    if (each.code->name == code) messages += each.message + '\n';
  }
  return messages;
}

Written converted(const Scene& scene, Format to, ConvertOptions options) {
  options.to = to;
  options.effort = 0;
  Conversion conversion = convert(scene, options);
  require_no_errors(conversion.diagnostics);
  const std::string& text = conversion.files.front().text;
  return {text, scene_from(text), std::move(conversion.diagnostics), std::move(conversion.report)};
}

Scene resaved(const Scene& scene, Format format) {
  Reporter reporter;
  const ConvertOptions options{.to = format};
  WriteContext context{options, reporter};
  const std::string text = handler_for(format).write(scene, context).front().text;
  require_no_errors(reporter.diagnostics());
  return scene_from(text);
}

}  // namespace fx2dio::testing
