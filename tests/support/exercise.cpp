#include "support/exercise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "fx2dio/convert.hpp"
#include "fx2dio/io.hpp"
#include "fx2dio/lint.hpp"
#include "fx2dio/world.hpp"

namespace fx2dio::testing {
namespace {

/// In a folder that does not exist, so that no reference in the text can reach a neighbour.
constexpr const char* name = "no-such-folder/level";

void expect_reason(const Diagnostics& diagnostics) {
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  if (error == diagnostics.end() || error->position.file.empty()) {
    throw std::logic_error("a failure without an error that names the file");
  }
}

void write_and_read_back(const Scene& scene, Format to) {
  const Conversion conversion = convert(scene, {.to = to, .output = name, .effort = 0});
  if (!conversion) return expect_reason(conversion.diagnostics);
  // A level of several files cannot be read from memory.
  if (conversion.files.size() > 1 || std::ranges::count(readable_formats(), to) == 0) return;
  const std::string& text = conversion.files.front().text;
  for (const Diagnostic& each : load_text(text, name, {.format = to}).diagnostics) {
    if (each.severity != Severity::error) continue;
    throw std::logic_error(fmt::format("the {} that was written does not load: {}, in: {}",
                                       name_of(to), each.message, each.position.excerpt));
  }
}

}  // namespace

void exercise(std::string_view text, std::optional<Format> format) {
  const LoadOptions options{.format = format};
  lint_text(std::string(text), name, {.load = options, .fix = true});
  const Loaded loaded = load_text(std::string(text), name, options);
  if (!loaded) return expect_reason(loaded.diagnostics);
  for (const Format to : writable_formats()) write_and_read_back(loaded.scene, to);
  World world(loaded.scene);
  constexpr int steps = 3;
  for (int i = 0; i < steps; ++i) world.step();
}

}  // namespace fx2dio::testing
