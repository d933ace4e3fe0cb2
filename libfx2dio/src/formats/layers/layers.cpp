#include "formats/layers/layers.hpp"

#include <algorithm>

#include "diagnostics/codes/layers.hpp"
#include "layers/derive.hpp"
#include "layers/matrix.hpp"
#include "layers/read.hpp"
#include "layers/write.hpp"
#include "lowering/lowering.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::layers {
namespace {

/// Any map of lists of words looks like a matrix, so one of its keys must be among the words.
bool looks_like_matrix(Node node) {
  if (!node.is_map() || node.size() > 4 * max_layers) return false;
  bool refers_to_itself = false;
  for (const Node layer : node) {
    if (!layer.is_sequence()) return false;
    for (const Node entry : layer) {
      if (!entry.text()) return false;
      refers_to_itself = refers_to_itself || node[*entry.text()];
    }
  }
  return refers_to_itself;
}

/// A bare matrix may have layers named "physics" or "layers", but their values are lists.
Node matrix_in(Node root) {
  if (root["physics"].is_map()) return root["physics"]["layers"];
  if (root["layers"].is_map()) return root["layers"];
  return root["format_version"].number() ? Node() : root;
}

void report_members(const Scene& scene, const Layering& layering, Reporter& reporter) {
  std::vector<std::vector<std::string>> members(layering.matrix.size());
  for (int body = 0; body < std::ssize(scene.bodies); ++body) {
    const std::vector<int>& indexes = layering.indexes[body];
    const bool whole = std::ranges::adjacent_find(indexes, std::not_equal_to()) == indexes.end();
    for (int i = 0; i < std::ssize(indexes) && (i == 0 || !whole); ++i) {
      if (indexes[i] == no_index) continue;
      members[indexes[i]].push_back(whole ? body_label(scene, body)
                                          : collider_label(scene, body, i));
    }
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (members[i].empty()) continue;
    reporter.report<codes::layer_members>({}, layering.matrix[i].name, listing(members[i]));
  }
}

}  // namespace

bool recognises(const Document& document) {
  const Node root = document.root();
  return (root.is_map() && document.source().name().ends_with(".layers.json")) ||
         root["physics"]["layers"].is_map() || looks_like_matrix(matrix_in(root));
}

Scene read(const Document& document, ReadContext& context) {
  Scene scene;
  scene.layers = read_matrix(matrix_in(document.root()), ValueReader(context.reporter));
  return scene;
}

void lower(Scene& scene, Lowering& lowering) {
  const auto layering = layering_of(scene, lowering.reporter);
  if (!layering) return;
  report_members(scene, *layering, lowering.reporter);
  adopt(scene, *layering);
}

std::vector<OutputFile> write(const Scene& scene, WriteContext& context) {
  JsonWriter json;
  json.begin_object();
  write_matrix(json, scene.layers.value_or(LayerMatrix{}));
  return {{context.options.output, json.end().take()}};
}

}  // namespace fx2dio::layers
