// Converts a level for Fx2D, lints the result, says whether it behaves alike, and saves it.
#include <fx2dio/convert.hpp>
#include <fx2dio/io.hpp>
#include <fx2dio/lint.hpp>
#include <fx2dio/verify.hpp>
#include <iostream>

namespace {

/// Prints the diagnostics, and returns whether the work can go on.
bool show(const fx2dio::Diagnostics& diagnostics) {
  for (const fx2dio::Diagnostic& each : diagnostics) {
    std::cerr << each.position.file << ':' << each.position.line << ": " << name_of(each.severity)
              << ": " << each.message << '\n';
  }
  return !has_errors(diagnostics);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: port_level LEVEL OUT.yml\n";
    return 2;
  }
  const fx2dio::Loaded source = fx2dio::load(argv[1]);
  if (!show(source.diagnostics)) return 1;

  const fx2dio::Conversion result = fx2dio::convert(source.scene, {.output = argv[2]});
  if (!show(result.diagnostics)) return 1;
  for (const fx2dio::Mapping& body : result.report.bodies) {
    for (const std::string& entity : body.new_names) {
      std::cout << "entity " << entity << " moves with body " << body.source << '\n';
    }
  }

  const std::string& yaml = result.files.front().text;
  for (const auto& finding : fx2dio::lint_text(yaml, argv[2]).findings) {
    if (!show({finding.diagnostic})) return 1;
  }

  const fx2dio::Loaded written = fx2dio::load_text(yaml, argv[2]);
  const fx2dio::Verdict verdict = fx2dio::verify(source.scene, written.scene).verdict;
  std::cout << name_of(verdict) << '\n';
  return show(fx2dio::save(result.files)) ? 0 : 1;
}
