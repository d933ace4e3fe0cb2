#pragma once

#include <vector>

#include "scene/solids.hpp"

namespace fx2dio {

/// Colliders that every other collider treats alike.
struct FilterClass {
  std::vector<ColliderRef> members;
  std::size_t unmoved = 0;  ///< how many of them are on fixed or kinematic bodies
  std::vector<bool> meets;  ///< by class, its own included
};

/// More different filters than this are refused, since the work grows with their square.
inline constexpr std::size_t max_distinct_filters = 4096;

/// The fewest classes there can be, in the order of their first members; none past the limit.
std::optional<std::vector<FilterClass>> classes_of(const Scene& scene);

/// Classes gathered into layers.
struct Partition {
  std::vector<int> layer_of;             ///< by class
  std::vector<std::vector<bool>> meets;  ///< by layer and layer
};

/// One layer for each class if they fit, or else `room` layers that change few pairs.
Partition partition_of(const std::vector<FilterClass>& classes, std::size_t room);

}  // namespace fx2dio
