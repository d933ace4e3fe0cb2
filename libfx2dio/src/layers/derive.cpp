#include "layers/derive.hpp"

#include <algorithm>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/layers.hpp"
#include "layers/classes.hpp"
#include "layers/matrix.hpp"
#include "layers/naming.hpp"
#include "text/listing.hpp"

namespace fx2dio {
namespace {

/// The changed pairs can number the square of the colliders, so only this many are named.
constexpr std::size_t most_listed_pairs = 10'000;

/// Names the pairs between two classes for as long as there is `room`.
void list_pairs(const Scene& scene, const FilterClass& first, const FilterClass& second, bool met,
                std::size_t& room, Reporter& reporter) {
  // Bodies often share a name, and the user has to find these very ones.
  const auto label = [&](ColliderRef member) {
    return fmt::format("{} (#{}.{})", collider_label(scene, member.body, member.collider),
                       member.body, member.collider);
  };
  for (std::size_t i = 0; i < first.members.size() && room > 0; ++i) {
    const ColliderRef a = first.members[i];
    const Body& body = scene.bodies[a.body];
    for (std::size_t j = &first == &second ? i + 1 : 0; j < second.members.size() && room > 0;
         ++j, --room) {
      reporter.report<codes::pair_changed>({body.colliders[a.collider].location, body.name},
                                           label(a), label(second.members[j]),
                                           met ? "will no longer collide" : "will now collide");
    }
  }
}

void report_changes(const Scene& scene, const std::vector<FilterClass>& classes,
                    const Partition& partition, Reporter& reporter) {
  std::size_t changed = 0;
  std::size_t room = most_listed_pairs;
  for (std::size_t a = 0; a < classes.size(); ++a) {
    for (std::size_t b = a; b < classes.size(); ++b) {
      const bool met = classes[a].meets[b];
      if (met == partition.meets[partition.layer_of[a]][partition.layer_of[b]]) continue;
      const std::size_t size = classes[a].members.size();
      changed += a == b ? size * (size - 1) / 2 : size * classes[b].members.size();
      list_pairs(scene, classes[a], classes[b], met, room, reporter);
    }
  }
  reporter.report<codes::layers_merged>({}, classes.size(), counted(changed, "pair"));
}

Layering layering_from(const Scene& scene, const std::vector<FilterClass>& classes,
                       const Partition& partition) {
  std::vector<std::vector<ColliderRef>> members(partition.meets.size());
  for (std::size_t i = 0; i < classes.size(); ++i) {
    std::vector<ColliderRef>& layer = members[partition.layer_of[i]];
    layer.insert(layer.end(), classes[i].members.begin(), classes[i].members.end());
  }
  const std::vector<std::string> names = name_layers(scene, members);
  std::map<std::string_view, int> sorted;
  for (int i = 0; i < std::ssize(names); ++i) sorted[names[i]] = i;

  Layering layering{.needed = classes.size()};
  for (const Body& body : scene.bodies) layering.indexes.emplace_back(body.colliders.size());
  for (const auto& [name, index] : sorted) {
    for (const ColliderRef member : members[index]) {
      layering.indexes[member.body][member.collider] = static_cast<int>(layering.matrix.size());
    }
    Layer& layer = layering.matrix.emplace_back(Layer{std::string(name)});
    for (const auto& [other_name, other] : sorted) {
      if (partition.meets[index][other]) layer.collides_with.emplace_back(other_name);
    }
  }
  return layering;
}

}  // namespace

std::optional<Layering> derive_layers(const Scene& scene, Reporter& reporter) {
  const auto classes = classes_of(scene);
  if (!classes) {
    reporter.report<codes::limit_exceeded>({}, "the number of different collision filters",
                                           max_distinct_filters);
    return {};
  }
  const Partition partition = partition_of(*classes, max_layers);
  if (classes->size() > max_layers) report_changes(scene, *classes, partition, reporter);
  return layering_from(scene, *classes, partition);
}

std::optional<Layering> layering_of(const Scene& scene, Reporter& reporter) {
  if (!scene.layers || (scene.layers->empty() && !scene.bodies.empty())) {
    return derive_layers(scene, reporter);
  }
  Layering layering{.matrix = *scene.layers};
  const LayerMatrix& matrix = layering.matrix;
  for (const Body& body : scene.bodies) {
    std::vector<int>& indexes = layering.indexes.emplace_back();
    for (const Collider& collider : body.colliders) {
      const auto layer = std::ranges::find(matrix, collider.layer, &Layer::name);
      indexes.push_back(layer == matrix.end() ? no_index : layer - matrix.begin());
    }
  }
  return layering;
}

void adopt(Scene& scene, const Layering& layering) {
  const LayerFilters filters = filters_of(layering.matrix);
  scene.layers = layering.matrix;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    std::vector<Collider>& colliders = scene.bodies[i].colliders;
    for (std::size_t j = 0; j < colliders.size(); ++j) {
      colliders[j].layer = layering.name(i, j);
      if (layering.indexes[i][j] != no_index) colliders[j].filter = filters.at(colliders[j].layer);
    }
  }
}

}  // namespace fx2dio
