#include "layers/read.hpp"

#include <set>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/layers.hpp"
#include "layers/matrix.hpp"
#include "text/suggest.hpp"

namespace fx2dio {
namespace {

void check_listings(Node node, const LayerMatrix& matrix, Reporter& reporter) {
  const LayerFilters filters = filters_of(matrix);
  std::vector<std::string_view> names;
  for (const auto& [name, filter] : filters) names.push_back(name);

  for (const Layer& layer : matrix) {
    for (const Node entry : node[layer.name]) {
      const std::string_view name = entry.text().value_or("");
      const Subject subject{entry.location(), layer.name};
      const auto other = filters.find(name);
      if (other == filters.end()) {
        reporter.report<codes::undeclared_layer>(subject, layer.name, name,
                                                 did_you_mean(name, names));
      } else if ((other->second.mask & filters.at(layer.name).category) == 0) {
        reporter.report<codes::one_way_listing>(subject, layer.name, name);
      }
    }
  }
}

}  // namespace

LayerMatrix read_matrix(Node node, const ValueReader& values) {
  Reporter& reporter = values.reporter();
  std::set<std::string_view> names;
  std::vector<std::string_view> in_order;
  for (const Node entry : values.map(node)) {
    if (names.insert(entry.key()).second) {
      in_order.push_back(entry.key());
    } else {
      reporter.report<codes::repeated_key>(entry.key_location(), entry.key(),
                                           entry.syntax() == Syntax::json ? "last" : "first");
    }
  }
  if (names.size() > max_layers) {
    const std::string_view first_cut = *std::next(names.begin(), max_layers);
    reporter.report<codes::too_many_layers>(node.location(), names.size(), first_cut);
    return {};
  }

  const std::size_t errors = reporter.error_count();
  LayerMatrix matrix;
  for (const std::string_view name : in_order) {
    const Node entry = node[name];
    Layer& layer = matrix.emplace_back(Layer{std::string(name), {}, entry.key_location()});
    for (const Node other : values.sequence(entry)) {
      layer.collides_with.push_back(values.text(other));
    }
  }
  if (reporter.error_count() == errors) check_listings(node, matrix, reporter);
  return matrix;
}

}  // namespace fx2dio
