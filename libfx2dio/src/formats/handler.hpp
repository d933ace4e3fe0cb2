#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "document/document.hpp"
#include "fx2dio/conversion.hpp"
#include "fx2dio/io.hpp"

namespace fx2dio {

struct Lowering;

struct ReadContext {
  Format format;  ///< a reader whose format has several readings sets the one that it used
  const LoadOptions& options;
  Reporter& reporter;
};

struct WriteContext {
  const ConvertOptions& options;  ///< `to` is the format and `output` the main file's path
  Reporter& reporter;
};

/// All that the rest of the library knows of a format. A null function is a step that it lacks.
struct FormatHandler {
  Format format;
  std::string_view name;
  /// Of the files that it writes; the first is used for new names.
  std::vector<std::string_view> endings;
  bool chosen_by_ending = true;

  bool (*recognises)(const Document&) = nullptr;
  /// Returns what it could read, and reports the rest.
  Scene (*read)(const Document&, ReadContext&) = nullptr;
  /// Turns any scene into one that `write` can express exactly.
  void (*lower)(Scene&, Lowering&) = nullptr;
  std::vector<OutputFile> (*write)(const Scene&, WriteContext&) = nullptr;
};

const FormatHandler& handler_for(Format format);
std::optional<Format> recognise(const Document& document);

}  // namespace fx2dio
