#include <algorithm>

#include "common/command_line.hpp"
#include "common/diagnostics.hpp"
#include "common/overwriting.hpp"
#include "common/terminal.hpp"
#include "fx2dio/io.hpp"
#include "inspect/inspect.hpp"
#include "scene/find.hpp"
#include "text/listing.hpp"

namespace fx2dio::tools {
namespace {

Program inspect_program() {
  return {
      .name = "fx2d-inspect",
      .summary = "show what a level holds, and what collides with what",
      .usages = {"SCENE [options]"},
      .description =
          "Prints a summary of a level or a layer matrix in any format, as its own engine would "
          "load it.\nA level that has no matrix is shown with the fewest layers that give the "
          "same pairs as its filter bits and groups.",
      .options = {{"layers", "", "print the layer matrix as a table"},
                  {"bodies", "", "list the bodies with their indexes, masses and layers"},
                  {"why",
                   "A B",
                   "say why two bodies or layers, by name or index, collide or not",
                   {},
                   true},
                  {"svg", "FILE", "draw the level, coloured by layer; - is standard output"},
                  from_option(),
                  scene_option(),
                  asset_root_option()},
      .examples = {{"Summarise a level", "fx2d-inspect level.json"},
                   {"See which layers meet", "fx2d-inspect demi.project.json --layers"},
                   {"Find out why a coin falls through the floor",
                    "fx2d-inspect level.json --why coin floor"},
                   {"Draw a level", "fx2d-inspect level.yml --svg level.svg"}},
      .exit_statuses =
          "0 when done. 1 when the level has errors. 2 when the command could not run, or a name "
          "given to --why is unknown or ambiguous."};
}

int body_named(const Scene& scene, const std::string& word) {
  const std::vector<int> found = find_bodies(scene, word);
  if (found.size() == 1) return found.front();
  if (found.empty()) throw UsageError(no_such_body(scene, word) + " (--bodies lists them)");
  std::vector<std::string> indexes;
  indexes.reserve(found.size());
  for (const int index : found) indexes.push_back(fmt::format("#{}", index));
  throw UsageError(fmt::format("{} bodies are named \"{}\"; give the index of one of {}",
                               found.size(), word, listing(indexes)));
}

/// Two words that are not both bodies may be layers.
std::string answer(const Scene& scene, const LayerMatrix& matrix,
                   const std::vector<std::string>& words) {
  if (words.size() != 2) throw UsageError("--why needs two names, as in --why coin floor");
  const auto a = std::ranges::find(matrix, words[0], &Layer::name);
  const auto b = std::ranges::find(matrix, words[1], &Layer::name);
  const bool both_bodies =
      !find_bodies(scene, words[0]).empty() && !find_bodies(scene, words[1]).empty();
  if (!both_bodies && a != matrix.end() && b != matrix.end()) return why_text(*a, *b);
  const int first = body_named(scene, words[0]);
  return why_text(scene, first, body_named(scene, words[1]));
}

ExitStatus save_picture(const Scene& scene, const Layering& layering,
                        const std::filesystem::path& path) {
  const OutputFile picture{path, svg_text(scene, layering)};
  const Diagnostics problems = save({&picture, 1});
  print_diagnostics(problems);
  return problems.empty() ? ExitStatus::done : ExitStatus::could_not_run;
}

ExitStatus run(const Arguments& arguments) {
  if (arguments.paths().size() != 1) throw UsageError("give one level to inspect");
  Loaded loaded = load(arguments.paths().front(), arguments.load_options());
  std::erase_if(loaded.diagnostics,
                [](const Diagnostic& each) { return each.severity == Severity::note; });
  print_diagnostics(loaded.diagnostics);
  if (!loaded) return exit_status_of(loaded.status);

  const Scene& scene = loaded.scene;
  refuse_overwriting(arguments, "svg", {&scene});
  Reporter reporter(scene.sources);
  const std::optional<Layering> found = layering_of(scene, reporter);
  const Layering* layering = found ? &*found : nullptr;
  const auto picture = arguments.text("svg");
  if (arguments.has("layers") || picture) {
    print_diagnostics(reporter.diagnostics());
    if (layering == nullptr) return ExitStatus::failed;
  }

  std::string text;
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : "\n") + part; };
  if (arguments.has("layers")) add(matrix_text(scene, *layering));
  if (arguments.has("bodies")) add(bodies_text(scene, layering));
  if (arguments.has("why")) {
    const LayerMatrix derived = layering != nullptr ? layering->matrix : LayerMatrix{};
    add(answer(scene, scene.layers.value_or(derived), arguments.texts("why")));
  }
  if (text.empty() && !picture) add(summary_text(scene, loaded.format, layering));
  (picture == "-" ? print_error : print)(text);
  return picture ? save_picture(scene, *layering, *picture) : ExitStatus::done;
}

/// An option takes one value, so `--why A B` is passed on as `--why A --why B`.
std::vector<const char*> with_why_repeated(int argc, char** argv) {
  std::vector<const char*> words(argv, argv + argc);
  const auto why = std::ranges::find(words, std::string_view("--why"));
  if (words.end() - why > 2) words.insert(why + 2, "--why");
  return words;
}

}  // namespace
}  // namespace fx2dio::tools

int main(int argc, char** argv) {
  using namespace fx2dio::tools;
  const std::vector<const char*> words = with_why_repeated(argc, argv);
  return run_program(inspect_program(), static_cast<int>(words.size()), words.data(), run);
}
