// Rules for DemiEngine's files, and for a layer matrix on its own.
#include <set>

#include "diagnostics/codes/demi.hpp"
#include "diagnostics/codes/layers.hpp"
#include "formats/demi/demi.hpp"
#include "lint/rule_set.hpp"

namespace fx2dio::embedded {
extern const std::string_view demi_project_schema;
extern const std::string_view demi_scene_schema;
extern const std::string_view layers_schema;
}  // namespace fx2dio::embedded

namespace fx2dio::linting {
namespace {

void check_strict_json(const Context& context) {
  const Location root = context.document.root().location();
  if (context.document.syntax() != Syntax::json) {
    context.findings.report<codes::demi_not_json>(root, "YAML's syntax");
    return;
  }
  const std::string& text = context.document.source().text();
  bool quoted = false;
  for (std::uint32_t at = 0; at < text.size(); at += quoted && text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') quoted = !quoted;
    if (text[at] != '/' || quoted) continue;
    context.findings.report<codes::demi_not_json>(Location{at, root.file}, "comments");
    return;
  }
}

/// A layer is in use if any scene of the project has a collider on it.
void check_unused_layers(const Context& context) {
  const Node root = context.document.root();
  if (!demi::is_project(root) || !context.scene.layers) return;
  std::set<std::string> used;
  std::set<std::string_view> paths;
  for (const Node entry : root["scenes"]) {
    if (!paths.insert(entry["path"].text().value_or("")).second) continue;
    const SourceFile& source = context.document.source();
    const Loaded loaded = load_text(
        source.text(), source.name(),
        {.format = Format::demi, .scene_id = std::string(entry["id"].text().value_or(""))});
    if (!loaded) return;
    for (const Body& body : loaded.scene.bodies) {
      for (const Collider& collider : body.colliders) used.insert(collider.layer);
    }
  }
  for (const Layer& layer : *context.scene.layers) {
    if (used.contains(layer.name)) continue;
    context.findings.report<codes::unused_layer>({layer.location, layer.name}, layer.name);
  }
}

void check_isolated_layers(const Context& context) {
  if (!context.scene.layers) return;
  std::set<std::string_view> listed;
  for (const Layer& layer : *context.scene.layers) {
    listed.insert(layer.collides_with.begin(), layer.collides_with.end());
  }
  for (const Layer& layer : *context.scene.layers) {
    if (!layer.collides_with.empty() || listed.contains(layer.name)) continue;
    context.findings.report<codes::isolated_layer>({layer.location, layer.name}, layer.name);
  }
}

std::string_view schema_of(const Document& document) {
  return demi::is_project(document.root()) ? embedded::demi_project_schema
                                           : embedded::demi_scene_schema;
}

void check_scene(const Context& context) {
  // The bodies of a project lie in other files, which are linted in their own right.
  if (demi::is_project(context.document.root())) {
    check_isolated_layers(context);
    check_unused_layers(context);
  } else {
    check_physics(context);
  }
}

}  // namespace

RuleSet demi_rules() {
  return {.schema = schema_of, .check_document = check_strict_json, .check_scene = check_scene};
}

RuleSet layers_rules() {
  return {.schema = [](const Document&) { return embedded::layers_schema; },
          .check_scene = check_isolated_layers};
}

}  // namespace fx2dio::linting
