#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr std::size_t longest_name = 200;

bool is_valid(std::string_view name) {
  return !name.empty() && name.size() <= longest_name &&
         std::ranges::all_of(name, fx2d::is_name_letter);
}

/// Each run of other letters becomes one underscore.
std::string made_valid(std::string_view name, std::string_view fallback) {
  std::string valid;
  bool gap = false;
  for (const char letter : name.substr(0, longest_name)) {
    if (!fx2d::is_name_letter(letter)) {
      gap = true;
      continue;
    }
    if (std::exchange(gap, false) && !valid.empty()) valid += '_';
    valid += letter;
  }
  return valid.empty() ? std::string(fallback) : valid;
}

class UniqueNames {
 public:
  bool claim(const std::string& name) { return taken_.insert(name).second; }

  std::string claim_like(const std::string& stem) {
    if (claim(stem)) return stem;
    int& next = next_number_.try_emplace(stem, 2).first->second;
    std::string name;
    do {
      name = fmt::format("{}_{}", stem, next++);
    } while (!claim(name));
    return name;
  }

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, int> next_number_;
};

/// Names what the source had. Names that can stay are claimed first, so that none is displaced.
template <class Item>
void name_originals(std::vector<Item>& items, std::string_view noun, UniqueNames& names,
                    Reporter& reporter) {
  std::vector<Item*> displaced;
  for (Item& item : items) {
    if (item.lineage.role == Role::original && !(is_valid(item.name) && names.claim(item.name))) {
      displaced.push_back(&item);
    }
  }
  for (Item* item : displaced) {
    std::string name =
        names.claim_like(made_valid(item->name, fmt::format("{}{}", noun, item->lineage.source)));
    if (!item->name.empty())
      reporter.report<codes::renamed>(*item, label_of(noun, *item, no_index), name);
    item->name = std::move(name);
  }
}

}  // namespace

void name_objects(Scene& scene, Context& context) {
  UniqueNames entities;
  UniqueNames joints;
  name_originals(scene.bodies, "body", entities, context.reporter);
  name_originals(scene.joints, "joint", joints, context.reporter);
  std::unordered_map<int, std::string> joint_names;
  for (const Joint& joint : scene.joints) {
    if (joint.lineage.role == Role::original) joint_names[joint.lineage.source] = joint.name;
  }

  for (Body& entity : scene.bodies) {
    const auto [role, source] = entity.lineage;
    if (role == Role::original) continue;
    const std::string owner = role == Role::image
                                  ? made_valid(entity.name, fmt::format("image{}", source))
                              : role == Role::link ? joint_names[source]
                                                   : scene.bodies[source].name;
    entity.name = entities.claim_like(entity.path.empty() ? owner : owner + "_" + entity.path);
    entity.path.clear();
  }
  for (Joint& joint : scene.joints) {
    const auto [role, source] = joint.lineage;
    if (role == Role::original) continue;
    const std::string& child = scene.bodies[joint.body_b].name;
    joint.name = joints.claim_like(role == Role::link ? joint_names[source]
                                   : role == Role::filter
                                       ? scene.bodies[joint.body_a].name + "_misses_" + child
                                       : child + "_mount");
  }
  for (const auto& [a, b] : context.kept_apart) {
    context.report.disable_collision.emplace_back(scene.bodies[a].name, scene.bodies[b].name);
  }
}

}  // namespace fx2dio::to_fx2d
