#pragma once

#include <span>

#include "formats/rayon/solids.hpp"

namespace fx2dio::rayon {

/// The stage has this many materials, and as many objects: a backdrop and a light.
inline constexpr std::size_t stage_items = 2;

/// The text that frames and lights the solids. None of it touches the plane z = 0.
struct Stage {
  std::string camera_and_settings;
  std::string materials;
  std::string objects;
};

Stage stage_for(std::span<const Solid> solids);

}  // namespace fx2dio::rayon
