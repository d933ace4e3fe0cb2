#include <algorithm>

#include "formats/demi/demi.hpp"
#include "formats/fx2d/fx2d.hpp"
#include "formats/handler.hpp"
#include "formats/layers/layers.hpp"
#include "formats/rayon/rayon.hpp"
#include "formats/reskate/reskate.hpp"
#include "formats/rube/rube.hpp"
#include "lowering/box2d/lower.hpp"
#include "lowering/fx2d/lower.hpp"
#include "text/words.hpp"

namespace fx2dio {
namespace {

/// The first reading recognises the files of them all, and its reader settles which applies.
FormatHandler fx2d_handler(Format format, std::string_view name) {
  return {.format = format,
          .name = name,
          .endings = {".yml", ".yaml"},
          .chosen_by_ending = format == Format::fx2d,
          .recognises = format == Format::fx2d ? fx2d::recognises : nullptr,
          .read = fx2d::read,
          .lower = lower_to_fx2d,
          .write = fx2d::write};
}

/// A project file holds a matrix too.
bool is_only_a_matrix(const Document& document) {
  return layers::recognises(document) && !demi::recognises(document);
}

/// In the order of `Format`.
const std::vector<FormatHandler>& handlers() {
  static const std::vector<FormatHandler> table{
      {.format = Format::rube,
       .name = "rube",
       .endings = {".json"},
       .recognises = rube::recognises,
       .read = rube::read,
       .lower = lower_to_box2d,
       .write = rube::write},
      fx2d_handler(Format::fx2d, "fx2d"),
      fx2d_handler(Format::fx2d_manual, "fx2d-manual"),
      fx2d_handler(Format::fx2d_engine, "fx2d-engine"),
      fx2d_handler(Format::fx2d_0_1, "fx2d-0.1"),
      {.format = Format::layers,
       .name = "layers",
       .endings = {".layers.json"},
       .recognises = is_only_a_matrix,
       .read = layers::read,
       .lower = layers::lower,
       .write = layers::write},
      {.format = Format::demi,
       .name = "demi",
       .endings = {".scene.json", demi::project_file_name},
       .recognises = demi::recognises,
       .read = demi::read,
       .lower = demi::lower,
       .write = demi::write},
      {.format = Format::rayon,
       .name = "rayon",
       .endings = {".yaml"},
       .chosen_by_ending = false,
       .recognises = rayon::recognises,
       .read = rayon::read,
       .lower = rayon::lower,
       .write = rayon::write},
      {.format = Format::reskate,
       .name = "reskate",
       .endings = {".luau"},
       .lower = reskate::lower,
       .write = reskate::write},
  };
  return table;
}

template <class Step>
std::vector<Format> formats_with(Step FormatHandler::*step) {
  std::vector<Format> formats;
  for (const FormatHandler& handler : handlers()) {
    if (handler.*step != nullptr) formats.push_back(handler.format);
  }
  return formats;
}

}  // namespace

const FormatHandler& handler_for(Format format) {
  return handlers()[static_cast<std::size_t>(format)];
}

std::optional<Format> recognise(const Document& document) {
  for (const FormatHandler& handler : handlers()) {
    if (handler.recognises != nullptr && handler.recognises(document)) return handler.format;
  }
  return {};
}

std::string_view name_of(Format format) { return handler_for(format).name; }
std::string_view ending_of(Format format) { return handler_for(format).endings.front(); }
std::vector<Format> readable_formats() { return formats_with(&FormatHandler::read); }
std::vector<Format> writable_formats() { return formats_with(&FormatHandler::write); }

std::optional<Format> format_named(std::string_view name) {
  const auto found = std::ranges::find(handlers(), name, &FormatHandler::name);
  return found == handlers().end() ? std::nullopt : std::optional(found->format);
}

std::optional<Format> format_for_output(const std::filesystem::path& path) {
  const std::string name = lower_case(path.filename().string());
  std::optional<Format> format;
  std::size_t longest = 0;
  for (const FormatHandler& handler : handlers()) {
    for (const std::string_view ending : handler.endings) {
      if (!handler.chosen_by_ending || ending.size() <= longest || !name.ends_with(ending))
        continue;
      format = handler.format;
      longest = ending.size();
    }
  }
  return format;
}

}  // namespace fx2dio
