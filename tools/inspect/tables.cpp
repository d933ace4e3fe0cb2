#include <algorithm>
#include <map>
#include <set>

#include "geometry/shapes.hpp"
#include "inspect/inspect.hpp"
#include "layers/matrix.hpp"
#include "scene/contact_rules.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"
#include "text/utf8.hpp"

namespace fx2dio::tools {
namespace {

using Row = std::vector<std::string>;

std::string table_text(std::vector<Row> rows) {
  // One very long name should not widen every line.
  constexpr std::size_t widest = 40;
  std::vector<std::size_t> widths;
  for (Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = printable(row[i]);
      widths[i] = std::max(widths[i], std::min(character_count(row[i]), widest));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += row[i];
      text.append(2 + widths[i] - std::min(widths[i], character_count(row[i])), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

/// Counts by kind, as "5 (3 circle, 2 polygon)".
class Census {
 public:
  void add(std::string_view kind) {
    ++counts_[kind];
    ++total_;
  }
  std::string text() const {
    std::string kinds;
    for (const auto& [kind, count] : counts_) {
      kinds += fmt::format("{}{} {}", kinds.empty() ? "" : ", ", count, kind);
    }
    return total_ == 0 ? "0" : fmt::format("{} ({})", total_, kinds);
  }

 private:
  std::map<std::string_view, std::size_t> counts_;
  std::size_t total_ = 0;
};

std::string layer_names(const LayerMatrix& matrix) {
  std::vector<std::string> names;
  for (const Layer& layer : matrix) names.push_back(layer.name);
  return names.empty() ? "none, so all collide" : listing(names, max_layers);
}

/// A collider without a category meets nothing, so it is not missing from the layers.
bool is_member(const Body& body, const std::vector<int>& layer_of_collider, int layer) {
  for (std::size_t i = 0; i < layer_of_collider.size(); ++i) {
    if (layer_of_collider[i] == layer &&
        (layer != no_index || body.colliders[i].filter.category != 0))
      return true;
  }
  return false;
}

std::string members_text(const Scene& scene, const Layering& layering, int layer) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (!is_member(scene.bodies[i], layering.indexes[i], layer)) continue;
    names.push_back(scene.bodies[i].name.empty() ? fmt::format("#{}", i) : scene.bodies[i].name);
  }
  return listing(names, most_named);
}

}  // namespace

std::string_view name_of(BodyType type) {
  if (type == BodyType::fixed) return "static";
  return type == BodyType::kinematic ? "kinematic" : "dynamic";
}

std::string summary_text(const Scene& scene, Format format, const Layering* layering) {
  constexpr std::array shape_names{"circle", "capsule", "polygon", "edge", "chain"};
  Census bodies;
  Census shapes;
  Census joints;
  std::size_t sensors = 0;
  double mass = 0;
  for (const Body& body : scene.bodies) {
    bodies.add(name_of(body.type));
    if (body.type == BodyType::dynamic) mass += body.mass.mass;
    for (const Collider& collider : body.colliders) {
      shapes.add(shape_names[collider.shape.index()]);
      sensors += collider.surface.sensor ? 1 : 0;
    }
  }
  for (const Joint& joint : scene.joints) joints.add(kind_label(joint));

  std::vector<Row> rows{{"format", std::string(name_of(format))}};
  if (format != Format::layers) {
    const Bounds bounds = bounds_of(scene);
    rows.insert(
        rows.end(),
        {{"bodies", bodies.text()},
         {"colliders", shapes.text() + (sensors > 0 ? ", with " + counted(sensors, "sensor") : "")},
         {"joints", joints.text()},
         {"images", std::to_string(scene.images.size())},
         {"moving mass", fmt::format("{:.4g} kg", mass)},
         {"size", fmt::format("{:.4g} by {:.4g} m, about ({:.4g}, {:.4g})", bounds.size().x,
                              bounds.size().y, bounds.center().x, bounds.center().y)},
         {"gravity", fmt::format("({:.4g}, {:.4g}) m/s^2", scene.gravity.x, scene.gravity.y)},
         {"stepping", fmt::format("{}, {:.4g} steps a second",
                                  scene.rules.method == Method::xpbd ? "xpbd" : "impulse",
                                  scene.rules.steps_per_second)}});
  }
  if (layering != nullptr) rows.push_back({"layers", layer_names(layering->matrix)});
  return table_text(std::move(rows));
}

std::string bodies_text(const Scene& scene, const Layering* layering) {
  std::vector<Row> rows{{"index", "name", "type", "mass", "colliders", "layers"}};
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    std::set<std::string> layers;
    for (std::size_t j = 0; layering != nullptr && j < body.colliders.size(); ++j) {
      layers.emplace(layering->name(i, j));
    }
    layers.erase("");
    rows.push_back({std::to_string(i), body.name, std::string(name_of(body.type)),
                    body.type == BodyType::dynamic ? fmt::format("{:.4g} kg", body.mass.mass) : "",
                    std::to_string(body.colliders.size()),
                    listing(std::vector(layers.begin(), layers.end()))});
  }
  return table_text(std::move(rows));
}

std::string matrix_text(const Scene& scene, const Layering& layering) {
  if (layering.matrix.empty()) return "There are no layers, so everything collides.\n";
  const LayerFilters filters = filters_of(layering.matrix);
  Row heading{"layer", "bit", "mask"};
  for (const auto& [name, filter] : filters) heading.push_back(name);
  if (!scene.bodies.empty()) heading.emplace_back("bodies");

  std::vector<Row> rows{heading};
  for (const auto& [name, own] : filters) {
    Row& row = rows.emplace_back(Row{name, std::to_string(own.category), std::to_string(own.mask)});
    for (const auto& [other_name, other] : filters) {
      const bool lists = (own.mask & other.category) != 0;
      row.emplace_back(filters_collide(own, other) ? "x" : lists ? "!" : ".");
    }
    const auto layer = std::ranges::find(layering.matrix, name, &Layer::name);
    row.push_back(members_text(scene, layering, layer - layering.matrix.begin()));
  }
  const std::string strays = members_text(scene, layering, no_index);
  return table_text(std::move(rows)) +
         "\nx collide   . do not   ! the row lists the column but is not listed back\n" +
         (strays.empty() ? "" : "On no layer: " + printable(strays) + '\n');
}

}  // namespace fx2dio::tools
