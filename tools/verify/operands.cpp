#include "verify/operands.hpp"

#include "io/read.hpp"
#include "parallel/parallel_for.hpp"

namespace fx2dio::tools {
namespace {

Operand read_operand(const std::filesystem::path& path, const LoadOptions& options) {
  Reporter reporter;
  const std::shared_ptr<const SourceFile> source = read_source(path, reporter);
  if (!source) return {.diagnostics = reporter.take()};
  if (is_trace(source->text())) {
    LoadedTrace loaded = load_trace(source->text(), source->name());
    return {.status = loaded.trace ? LoadStatus::loaded : LoadStatus::invalid,
            .name = source->name(),
            .trace = std::move(loaded.trace),
            .diagnostics = std::move(loaded.diagnostics)};
  }
  Loaded loaded = load_text(source->text(), source->name(), options);
  return {
      loaded.status, source->name(), std::move(loaded.scene), {}, std::move(loaded.diagnostics)};
}

}  // namespace

std::array<Operand, 2> read_operands(const Arguments& arguments) {
  const std::vector<std::filesystem::path>& paths = arguments.paths();
  if (paths.size() != 2) throw UsageError("give two files: two scenes, or a scene and a trace");
  if (paths[0] == "-" && paths[1] == "-")
    throw UsageError("only one of the files can be standard input");

  std::array options{arguments.load_options(), arguments.load_options()};
  options[0].format = arguments.format("from-a");
  options[1].format = arguments.format("from-b");
  std::array<Operand, 2> operands;
  parallel_for(2, [&](std::size_t i) { operands[i] = read_operand(paths[i], options[i]); });

  if (operands[0].trace && operands[1].trace)
    throw UsageError("one of the files must be a scene, and both are traces");
  if (operands[0].trace) std::swap(operands[0], operands[1]);
  return operands;
}

}  // namespace fx2dio::tools
