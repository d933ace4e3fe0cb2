#pragma once

#include <unordered_map>

#include "formats/demi/overlay.hpp"
#include "formats/demi/project.hpp"

namespace fx2dio::demi {

struct Entity {
  std::string id;
  std::size_t prefix_size = 0;  ///< of the part of `id` that names its instances
  Overlay fields;               ///< empty once an override has deleted it

  /// An entity without a "components" map has them among its own keys.
  Overlay components() const {
    const Overlay own = fields.child("components");
    return own ? own : fields;
  }
};

/// A scene's entities, followed by those of its prefab instances.
class Entities {
 public:
  Entities(Node scene, Project& project, const ValueReader& values);

  const std::vector<Entity>& all() const { return entities_; }
  /// Whether there were too many to read them all, which has been reported.
  bool over_limit() const { return over_limit_; }
  /// An index into `all`.
  int find(const std::string& id) const;
  /// The entity that its transform names as its parent, or `no_index`.
  int parent_of(const Entity& entity) const;

 private:
  void add_all(Node owner, const std::string& prefix);
  void add_instance(Node instance, const std::string& prefix);
  void apply_overrides(Node overrides, const std::string& prefix);
  bool make_room(std::size_t bytes, Node cause);

  Project& project_;
  const ValueReader& values_;
  std::vector<Entity> entities_;
  std::unordered_map<std::string, int> index_of_;
  std::vector<std::uint32_t> open_files_;  // the scene, and the prefabs being expanded
  std::size_t spent_ = 0;
  bool over_limit_ = false;
};

}  // namespace fx2dio::demi
