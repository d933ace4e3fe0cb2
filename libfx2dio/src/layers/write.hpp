#pragma once

#include "fx2dio/scene.hpp"
#include "text/json.hpp"

namespace fx2dio {

/// Adds the member `"physics": {"layers": ...}` to the open object, as a project file has it.
inline void write_matrix(JsonWriter& json, const LayerMatrix& matrix) {
  json.key("physics").begin_object().key("layers").begin_object();
  for (const Layer& layer : matrix) json.key(layer.name).list(layer.collides_with);
  json.end().end();
}

}  // namespace fx2dio
