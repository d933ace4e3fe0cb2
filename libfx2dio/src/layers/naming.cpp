#include "layers/naming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "layers/matrix.hpp"

namespace fx2dio {
namespace {

/// A layer that stands for several named ones is called after this many of them at most.
constexpr std::size_t most_joined_names = 3;

/// "crate" for "crate_12".
std::string_view stem_of(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789 _-.#") + 1);
}

class Votes {
 public:
  void add(std::string_view name) {
    if (!name.empty()) ++counts_[name];
  }

  /// The commonest names, joined as "goal+wall".
  std::string winners(std::size_t most) const {
    std::vector<std::pair<std::string_view, int>> ranked(counts_.begin(), counts_.end());
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    ranked.resize(std::min(ranked.size(), most));
    std::sort(ranked.begin(), ranked.end());
    std::string joined;
    for (const auto& [name, count] : ranked) joined.append(joined.empty() ? "" : "+").append(name);
    return joined;
  }

 private:
  std::map<std::string_view, int> counts_;
};

std::string name_after(const Filter& filter) {
  if (filter.group != 0) return fmt::format("group{}", filter.group);
  return filter == Filter{} ? "default" : fmt::format("category_{}", filter.category);
}

/// Names for a layer, the best first.
std::vector<std::string> candidates_for(const Scene& scene, const std::vector<ColliderRef>& members,
                                        bool only_layer) {
  Votes declared;
  Votes bodies;
  Votes fixtures;
  for (const auto [body_index, index] : members) {
    const Body& body = scene.bodies[body_index];
    const Collider& collider = body.colliders[index];
    const std::string_view layer = declared_layer(body, collider);
    declared.add(layer.empty() ? category_name(scene, collider.filter) : layer);
    // These two stems are the editor's own, for objects that nobody has named.
    if (stem_of(body.name) != "body") bodies.add(stem_of(body.name));
    if (stem_of(collider.name) != "fixture") fixtures.add(stem_of(collider.name));
  }
  std::vector<std::string> names{declared.winners(most_joined_names), only_layer ? "default" : "",
                                 bodies.winners(1), fixtures.winners(1),
                                 name_after(collider_at(scene, members.front()).filter)};
  std::erase(names, "");
  return names;
}

}  // namespace

std::string_view category_name(const Scene& scene, const Filter& filter) {
  const std::size_t bit = std::countr_zero(filter.category);
  if (!std::has_single_bit(filter.category) || bit >= scene.bit_names.size()) return {};
  const std::string_view name = scene.bit_names[bit];
  return stem_of(name) == "bitplane" ? std::string_view() : name;  // the editor's placeholder
}

std::vector<std::string> name_layers(const Scene& scene,
                                     const std::vector<std::vector<ColliderRef>>& layers) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const std::vector<ColliderRef>& members : layers) {
    const auto candidates = candidates_for(scene, members, layers.size() == 1);
    const auto free = std::find_if(candidates.begin(), candidates.end(),
                                   [&](const std::string& name) { return !taken.contains(name); });
    std::string name = free == candidates.end() ? candidates.front() : *free;
    for (int number = 2; !taken.insert(name).second; ++number) {
      name = fmt::format("{}_{}", candidates.front(), number);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace fx2dio
