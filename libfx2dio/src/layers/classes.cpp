// Two colliders can share a layer exactly when they are twins in the graph of who meets whom: each
// meets the same others. That is an equivalence, so its classes are the fewest layers.
#include "layers/classes.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "scene/contact_rules.hpp"
#include "scene/disjoint_sets.hpp"

namespace fx2dio {
namespace {

struct FilterUse {
  Filter filter;
  std::vector<ColliderRef> members;
};

std::vector<FilterUse> filter_uses(const Scene& scene) {
  std::vector<FilterUse> uses;
  std::map<Filter, std::size_t> index_of;
  for (int body = 0; body < std::ssize(scene.bodies); ++body) {
    const std::vector<Collider>& colliders = scene.bodies[body].colliders;
    for (int i = 0; i < std::ssize(colliders); ++i) {
      const auto [entry, fresh] = index_of.try_emplace(colliders[i].filter, uses.size());
      if (fresh) uses.push_back({colliders[i].filter});
      uses[entry->second].members.push_back({body, i});
    }
  }
  return uses;
}

/// Twins have equal rows. A filter that one collider has alone never faces itself, so its row is
/// tried with either answer in that place.
DisjointSets twins_among(const std::vector<FilterUse>& uses) {
  DisjointSets twins(uses.size());
  std::unordered_map<std::vector<bool>, int> first_with_row;
  for (int i = 0; i < std::ssize(uses); ++i) {
    std::vector<bool> row(uses.size());
    for (std::size_t j = 0; j < uses.size(); ++j) {
      row[j] = filters_collide(uses[i].filter, uses[j].filter);
    }
    twins.join(i, first_with_row.try_emplace(row, i).first->second);
    if (uses[i].members.size() > 1) continue;
    row[i].flip();
    twins.join(i, first_with_row.try_emplace(row, i).first->second);
  }
  return twins;
}

}  // namespace

std::optional<std::vector<FilterClass>> classes_of(const Scene& scene) {
  const std::vector<FilterUse> uses = filter_uses(scene);
  if (uses.size() > max_distinct_filters) return {};

  DisjointSets twins = twins_among(uses);
  std::vector<FilterClass> classes;
  std::vector<int> class_of(uses.size());
  for (int i = 0; i < std::ssize(uses); ++i) {
    const int leader = twins.leader(i);
    class_of[i] = leader == i ? static_cast<int>(classes.size()) : class_of[leader];
    if (leader == i) classes.emplace_back();
    std::vector<ColliderRef>& members = classes[class_of[i]].members;
    members.insert(members.end(), uses[i].members.begin(), uses[i].members.end());
  }

  for (FilterClass& each : classes) {
    for (const ColliderRef member : each.members) {
      each.unmoved += scene.bodies[member.body].type != BodyType::dynamic ? 1 : 0;
    }
    // First against last, so that a class's answer about itself comes from a real pair.
    for (const FilterClass& other : classes) {
      each.meets.push_back(filters_collide(collider_at(scene, each.members.front()).filter,
                                           collider_at(scene, other.members.back()).filter));
    }
  }
  return classes;
}

}  // namespace fx2dio
