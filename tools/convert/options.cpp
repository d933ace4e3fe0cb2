#include "convert/options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/fx2d/reading.hpp"

namespace fx2dio::tools {
namespace {

constexpr int max_effort = 9;
constexpr double max_extent = 1e6;  // m; float32 positions are 6 cm apart there
constexpr double max_seconds = 3600;

void check_paths(const Arguments& arguments) {
  const auto& paths = arguments.paths();
  if (arguments.has("out-dir")) {
    if (paths.empty()) throw UsageError("name the files or folders to convert");
    if (std::ranges::count(paths, "-") > 0) throw UsageError("--out-dir needs files with names");
    return;
  }
  std::error_code ignored;
  if (paths.size() > 2 || (!paths.empty() && std::filesystem::is_directory(paths[0], ignored))) {
    throw UsageError("to convert a folder or several files, give --out-dir and --to");
  }
  if (paths.size() < 2) throw UsageError("name the input file and the output file");
  if (arguments.has("check") && paths[1] == "-") throw UsageError("--check needs an output file");
}

Format target_of(const Arguments& arguments) {
  if (const auto named = arguments.format("to")) return *named;
  if (arguments.has("out-dir")) throw UsageError("--out-dir needs --to");
  const std::filesystem::path& output = arguments.paths()[1];
  if (const auto by_name = format_for_output(output)) return *by_name;
  throw UsageError(fmt::format(
      "the name \"{}\" does not say which format to write; end it in .yml or .json, or give --to",
      output.string()));
}

/// An option that would change nothing is more likely a mistake than a wish.
void check_applicable(const ConvertOptions& options) {
  if (options.size && fx2d::reading_for(options.to) == nullptr) {
    throw UsageError("--size is only for Fx2D output");
  }
  if (!options.bodies.empty() && options.to != Format::reskate) {
    throw UsageError("--body is only for ReSkate output");
  }
}

void check_verifiable(const ConvertOptions& options) {
  const bool runs =
      options.to != Format::layers && options.to != Format::rayon && options.to != Format::reskate;
  if (!runs) {
    throw UsageError(fmt::format("--verify cannot run the format {}", name_of(options.to)));
  }
  if (options.at_seconds > 0)
    throw UsageError("--verify compares from the start, so not with --at");
}

}  // namespace

Program convert_program() {
  return {
      .name = "fx2d-convert",
      .summary = "translate 2D physics levels, and say what changed",
      .usages = {"IN OUT [options]", "PATH... --out-dir DIR --to FORMAT [options]"},
      .description =
          "The input's format is recognised by its content, and the output's by its name: .yml or "
          ".yaml for Fx2D, .json for R.U.B.E, .layers.json for a layer matrix, .scene.json or "
          "demi.project.json for DemiEngine and .luau for ReSkate. \"-\" is standard input or "
          "output.\n"
          "Whatever is emulated, approximated or left out is reported on standard error. A file "
          "that is already there is replaced only by a whole new one.",
      .options =
          {from_option(),
           {"to", "FORMAT", "write this format", format_names(writable_formats())},
           {"out-dir", "DIR", "convert files and folders into this folder"},
           {"report", "FILE", "write every diagnostic, and the new name of every object, as JSON"},
           {"verbose", "", "show every diagnostic, not only the first of each kind"},
           {"strict", "", "fail, and write no level, if there is a warning"},
           {"verify", "", "simulate the source and the result, and compare them"},
           {"check", "", "write nothing, and fail if the output is out of date"},
           {"effort", "N",
            "how hard to search for the translation that moves most like the source; 0 does not "
            "search (default: 1)"},
           {"layers", "MATRIX", "apply this layer matrix to the colliders first"},
           {"offset", "X,Y", "add this to every position (default: chosen to fit the walls)"},
           {"size", "W,H", "the size of an Fx2D scene (default: chosen to fit the level)"},
           asset_root_option(),
           scene_option(),
           {"body", "NAME", "a body to write as a ReSkate plugin; may be repeated", {}, true},
           {"at", "SECONDS", "convert the level as it stands after running this long"},
           {"no-annotations", "", "leave out what converting back would need"}},
      .examples = {{"a R.U.B.E export for Fx2D", "fx2d-convert level.json level.yml"},
                   {"with proof that it moves alike, and the new names for game code",
                    "fx2d-convert level.json level.yml --verify --report level.report.json"},
                   {"a scene that was tuned in the Fx2D engine, where angles are radians",
                    "fx2d-convert scene.yml scene.json --from fx2d-engine"},
                   {"in CI: are the converted levels up to date?",
                    "fx2d-convert levels --out-dir scenes --to fx2d --check"}},
      .exit_statuses =
          "0 done. 1 the input has errors, --strict met a warning, --check found a stale file, or "
          "--verify found a difference. 2 could not run: usage, a missing file or a failed write. "
          "3 --verify could not decide."};
}

Settings settings_of(const Arguments& arguments) {
  check_paths(arguments);
  Settings settings{.load = arguments.load_options(),
                    .strict = arguments.has("strict"),
                    .check = arguments.has("check"),
                    .verify = arguments.has("verify"),
                    .create_folders = arguments.has("out-dir")};
  ConvertOptions& options = settings.convert;
  options.to = target_of(arguments);
  options.effort = arguments.integer("effort", 0, max_effort).value_or(options.effort);
  options.offset = arguments.pair("offset", -max_extent, max_extent);
  options.size = arguments.pair("size", 1, max_extent);
  options.asset_root = settings.load.asset_root;
  options.annotations = !arguments.has("no-annotations");
  options.bodies = arguments.texts("body");
  options.at_seconds = arguments.number("at", 0, max_seconds).value_or(0);
  check_applicable(options);
  if (settings.verify) check_verifiable(options);
  return settings;
}

}  // namespace fx2dio::tools
