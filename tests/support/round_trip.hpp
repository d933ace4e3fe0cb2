#pragma once

#include <string>

#include "support/levels.hpp"

// Conversions that pass through a file's text, as a user's do. Each throws when it meets an error.
namespace fx2dio::testing {

struct Written {
  std::string text;
  Scene scene;  ///< read from the text
  Diagnostics diagnostics;
  Report report;

  /// The messages of one code, each ending in a line break.
  std::string said(std::string_view code) const;
};

/// Without a search.
Written converted(const Scene& scene, Format to, ConvertOptions options = {});

/// The scene as it would be read after an editor had saved it.
Scene resaved(const Scene& scene, Format format);

}  // namespace fx2dio::testing
