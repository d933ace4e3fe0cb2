#pragma once

#include <string_view>
#include <vector>

#include "document/document.hpp"
#include "fx2dio/io.hpp"
#include "lint/findings.hpp"

namespace fx2dio::linting {

/// What a rule looks at, and where it reports.
struct Context {
  const Document& document;
  /// For `check_scene`, it lacks the bodies and joints that have errors.
  const Scene& scene;
  Format format;
  const LoadOptions& options;
  Findings& findings;
  bool whole = true;  ///< false when `scene` lacks any
};

/// How one format is linted, beyond what its reader reports. A null function is a step it lacks.
struct RuleSet {
  /// The embedded text of the schema that the document must meet.
  std::string_view (*schema)(const Document&) = nullptr;
  /// May soften, or give a fix to, a fault of this node that the schema has and the reader lacks.
  void (*review)(const Document&, Node, LintFinding&) = nullptr;
  /// Rules about the text, which run whatever else is wrong with it.
  void (*check_document)(const Context&) = nullptr;
  /// Rules about the scene. They do not run after an error outside the bodies and joints.
  void (*check_scene)(const Context&) = nullptr;
};

RuleSet rule_set_for(Format format);

RuleSet demi_rules();
RuleSet fx2d_rules();
RuleSet layers_rules();
RuleSet rayon_rules();
RuleSet rube_rules();

/// The keys, in an object or a block of it, that findings point at; else they point at the object.
struct Spelling {
  std::vector<std::string_view> position;
  std::vector<std::string_view> sensor;
  std::vector<std::string_view> limits;
  std::vector<std::string_view> axis;
  std::vector<std::string_view> anchor;
  std::vector<std::string_view> mass;
};

/// The rules that hold in any engine, for a `check_scene` to call.
void check_physics(const Context& context, const Spelling& spelling = {});

}  // namespace fx2dio::linting
