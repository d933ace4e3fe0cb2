#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fx2dio/body.hpp"
#include "fx2dio/joint.hpp"
#include "fx2dio/rules.hpp"

namespace fx2dio {

/// A picture placed freely on a body or in the world.
struct Image : Object {
  std::string file;     ///< relative to `Scene::asset_folder`, unless absolute
  int body = no_index;  ///< index into `Scene::bodies`
  Pose pose;            ///< of its centre, in the body's frame or else the world's
  double height = 0;    ///< m
  double aspect_scale = 1;
  std::vector<Vec2> corners;  ///< none or 4, in the same frame as `pose`
  double opacity = 1;
  double render_order = 0;
  bool flip = false;  ///< mirrored left to right
  bool smooth = true;
  Color tint;
};

struct Layer {
  std::string name;
  std::vector<std::string> collides_with;  ///< two layers meet when each lists the other
  Location location;
};

using LayerMatrix = std::vector<Layer>;

/// A level in metres, kilograms, seconds and radians, y up, in its file's order.
struct Scene : Object {
  Vec2 gravity;  ///< m/s²
  Rules rules;
  /// A body whose origin is on or past a side of [0, x] by [0, y] cannot move further out.
  std::optional<Vec2> walls;
  std::optional<Paint> background;
  std::optional<bool> mouse_drag;  ///< whether a viewer lets the user drag bodies
  std::vector<Body> bodies;
  std::vector<Joint> joints;
  std::vector<Image> images;
  std::optional<LayerMatrix> layers;
  std::vector<std::string> bit_names;  ///< the designer's name for each filter bit, lowest first
  std::filesystem::path asset_folder;  ///< where relative picture paths start
  Sources sources;
};

}  // namespace fx2dio
