#pragma once

#include <string_view>

#include "document/document.hpp"
#include "fx2dio/io.hpp"
#include "lint/findings.hpp"

namespace fx2dio::linting {

/// What a rule looks at, and where it reports.
struct Context {
  const Document& document;
  /// What the reader could make of the file, errors or not. Every joint has both its bodies.
  const Scene& scene;
  Format format;
  const LoadOptions& options;
  Findings& findings;
};

/// How one format is linted, beyond what its reader reports. A null function is a step it lacks.
struct RuleSet {
  /// The embedded text of the schema that the document must meet.
  std::string_view (*schema)(const Document&) = nullptr;
  /// Rules about the text, which run whatever else is wrong with it.
  void (*check_document)(const Context&) = nullptr;
  /// Rules about the scene. What they say of an object that already has an error is left out.
  void (*check_scene)(const Context&) = nullptr;
};

RuleSet rule_set_for(Format format);

RuleSet fx2d_rules();
RuleSet rube_rules();

/// The rules that hold in any engine, for a `check_scene` to call.
void check_physics(const Context& context);

}  // namespace fx2dio::linting
