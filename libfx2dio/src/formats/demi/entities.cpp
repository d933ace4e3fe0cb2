#include "formats/demi/entities.hpp"

#include <algorithm>

#include "diagnostics/codes/demi.hpp"
#include "diagnostics/codes/input.hpp"
#include "scene/limits.hpp"

namespace fx2dio::demi {

Entities::Entities(Node scene, Project& project, const ValueReader& values)
    : project_(project), values_(values) {
  entities_.reserve(scene["entities"].size());
  index_of_.reserve(scene["entities"].size());
  add_all(scene, "");
}

int Entities::find(const std::string& id) const {
  const auto found = index_of_.find(id);
  return found == index_of_.end() ? no_index : found->second;
}

int Entities::parent_of(const Entity& entity) const {
  const Node parent = entity.components().child("Transform2D")["parent"];
  const std::string id(parent.text().value_or(""));
  if (id.empty()) return no_index;
  // Only a name that the prefab itself wrote is taken to mean one of its own entities.
  const bool own = parent.location().file == entity.fields.maps().front().location().file;
  const int sibling = own ? find(entity.id.substr(0, entity.prefix_size) + id) : no_index;
  return sibling != no_index ? sibling : find(id);
}

/// Prefabs within prefabs multiply, so the text that they stand for has the limit of one file.
bool Entities::make_room(std::size_t bytes, Node cause) {
  if (over_limit_) return false;
  const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
    if (over_limit_ || count <= limit) return;
    over_limit_ = true;
    values_.reporter().report<codes::limit_exceeded>(cause.location(), what, limit);
  };
  check(spent_ += bytes, limits::file_bytes, "the size in bytes that prefabs expand to");
  check(entities_.size() + 1, limits::bodies, "the number of entities");
  return !over_limit_;
}

void Entities::add_all(Node owner, const std::string& prefix) {
  open_files_.push_back(owner.location().file);
  for (const Node item : values_.sequence(owner["entities"])) {
    const Node id = values_.required(values_.map(item), "id", "an entity");
    if (!id || !make_room(prefix.size(), id)) continue;
    Entity entity{prefix + values_.text(id), prefix.size(), Overlay(item)};
    if (index_of_.try_emplace(entity.id, entities_.size()).second) {
      entities_.push_back(std::move(entity));
    } else {
      values_.reporter().report<codes::demi_repeated_id>({id.location(), entity.id}, entity.id);
    }
  }
  for (const Node instance : values_.sequence(owner["instances"])) add_instance(instance, prefix);
  open_files_.pop_back();
}

void Entities::add_instance(Node instance, const std::string& prefix) {
  Reporter& reporter = values_.reporter();
  const Node id = values_.required(values_.map(instance), "id", "an instance");
  const Node reference = id ? values_.required(instance, "prefab", "an instance") : Node();
  // After an error, expanding would only repeat it for each instance.
  const Node prefab = reference && !reporter.failed() ? project_.prefab(reference) : Node();
  if (!prefab) return;

  const std::uint32_t file = prefab.location().file;
  if (std::ranges::count(open_files_, file) > 0) {
    reporter.report<codes::demi_bad_reference>(reference.location(), "the prefab",
                                               values_.text(reference), "holds itself");
  } else if (open_files_.size() > limits::prefab_depth) {
    reporter.report<codes::limit_exceeded>(reference.location(), "the depth of prefabs",
                                           limits::prefab_depth);
  } else if (make_room(reporter.sources()[file]->text().size() + prefix.size(), reference)) {
    const std::string inner = prefix + values_.text(id) + '/';
    add_all(prefab, inner);
    apply_overrides(values_.map(instance["overrides"]), inner);
  }
}

void Entities::apply_overrides(Node overrides, const std::string& prefix) {
  for (const Node change : overrides) {
    const std::string id = prefix + std::string(change.key());
    const int index = find(id);
    if (index == no_index) {
      values_.reporter().report<codes::demi_no_effect>(change.key_location(), "this override",
                                                       "the prefab has no entity of that id");
    } else if (change.is_null()) {
      entities_[index].fields = {};
      index_of_.erase(id);
    } else {
      entities_[index].fields.lay(values_.map(change));
    }
  }
}

}  // namespace fx2dio::demi
