#pragma once

#include <string>
#include <vector>

#include "geometry/bounds.hpp"
#include "verify/sides.hpp"

namespace fx2dio::comparison {

/// What pairing knows of a body.
struct Figure {
  const Body* body = nullptr;
  bool moves = false;
  bool bare = false;  ///< it has no collider that can meet anything
  Vec2 center;
  Bounds bounds;  ///< of its colliders and its centre
  double area = 0;
  std::string name;  ///< as any format would keep it; empty unless it is unique in its scene
  Lineage lineage;   ///< from its annotation; otherwise it is its own source
  bool annotated = false;
  int cluster = 0;      ///< shared by the moving bodies that joints lock together
  Vec2 cluster_center;  ///< their centre of mass
  Vec2 pull;            ///< the sum of the ways to the bodies that it is jointed to

  void move_by(Vec2 offset) {
    for (Vec2* place : {&center, &bounds.lower, &bounds.upper, &cluster_center}) *place += offset;
  }
};

/// One for each body.
std::vector<Figure> figures_of(const Scene& scene);

/// The name with `_` for each character that some format forbids.
std::string plain_name(std::string_view name);

}  // namespace fx2dio::comparison
