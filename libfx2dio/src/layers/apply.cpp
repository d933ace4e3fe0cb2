#include "layers/apply.hpp"

#include <set>

#include "diagnostics/codes/layers.hpp"
#include "layers/derive.hpp"
#include "layers/matrix.hpp"
#include "layers/naming.hpp"
#include "scene/contact_rules.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"
#include "text/suggest.hpp"

namespace fx2dio {
namespace {

void report_stray(const Scene& scene, int body, int index, const LayerFilters& filters,
                  Reporter& reporter) {
  const Collider& collider = scene.bodies[body].colliders[index];
  // Bits that someone chose are the engine's way to stand outside the matrix.
  const bool default_bits = collider.filter.category == 1 && collider.filter.mask == 0xFFFF;
  if (collider.layer.empty() && !default_bits) return;

  std::vector<std::string_view> names;
  std::vector<std::string> met;
  for (const auto& [name, filter] : filters) {
    names.push_back(name);
    if (filters_collide(filter, collider.filter)) met.push_back(fmt::format("\"{}\"", name));
  }
  const std::string outcome = met.empty() ? "it meets no layer" : "it meets only " + listing(met);
  const Subject subject{collider.location, scene.bodies[body].name};
  const std::string label = collider_label(scene, body, index);
  if (collider.layer.empty()) {
    reporter.report<codes::no_layer>(subject, label, outcome);
  } else {
    reporter.report<codes::unknown_layer>(subject, label, collider.layer, outcome,
                                          did_you_mean(collider.layer, names));
  }
}

void choose_layers(Scene& scene, const LayerFilters& filters) {
  Reporter unheard = Reporter::errors_only();
  const auto derived = derive_layers(scene, unheard);
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    for (std::size_t j = 0; j < body.colliders.size(); ++j) {
      Collider& collider = body.colliders[j];
      collider.layer = std::string(declared_layer(body, collider));
      for (const std::string_view name : {derived ? derived->name(i, j) : std::string_view(),
                                          category_name(scene, collider.filter)}) {
        if (collider.layer.empty() && filters.contains(name)) collider.layer = name;
      }
    }
  }
}

void report_groups(const Scene& scene, Reporter& reporter) {
  std::set<int> seen{0};
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    for (const Collider& collider : scene.bodies[i].colliders) {
      const int group = collider.filter.group;
      if (!seen.insert(group).second) continue;
      reporter.report<codes::group_overrides_layers>(scene.bodies[i], body_label(scene, i), group,
                                                     group > 0 ? "always" : "never");
    }
  }
}

}  // namespace

void resolve_layers(Scene& scene, Reporter& reporter) {
  if (!scene.layers || scene.layers->empty()) return;
  const LayerFilters filters = filters_of(*scene.layers);
  scene.bit_names.clear();
  for (const auto& [name, filter] : filters) scene.bit_names.push_back(name);

  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    std::vector<Collider>& colliders = scene.bodies[i].colliders;
    for (std::size_t j = 0; j < colliders.size(); ++j) {
      if (const auto layer = filters.find(colliders[j].layer); layer != filters.end()) {
        colliders[j].filter.category = layer->second.category;
        colliders[j].filter.mask = layer->second.mask;
      } else {
        report_stray(scene, i, j, filters, reporter);
      }
    }
  }
}

void apply_layers(Scene& scene, const LayerMatrix& matrix, Reporter& reporter) {
  if (matrix.empty()) {
    reporter.report<codes::empty_matrix>({});
    scene.layers.reset();
    for (Body& body : scene.bodies) {
      for (Collider& collider : body.colliders) collider.filter = {.group = collider.filter.group};
    }
  } else {
    choose_layers(scene, filters_of(matrix));
    scene.layers = matrix;
    // The matrix was read from a file that is not among the scene's sources.
    for (Layer& layer : *scene.layers) layer.location = {};
    resolve_layers(scene, reporter);
  }
  report_groups(scene, reporter);
}

}  // namespace fx2dio
