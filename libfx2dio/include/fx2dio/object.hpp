#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "fx2dio/math.hpp"
#include "fx2dio/source.hpp"

namespace fx2dio {

struct Color {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;
  std::uint8_t alpha = 255;

  bool operator==(const Color&) const = default;
};

/// A value that the designer attached for game code.
struct Property {
  std::string name;
  std::variant<int, double, std::string, bool, Vec2, Color> value;

  bool operator==(const Property&) const = default;
};

/// A key that no engine reads, kept so that a file can be written back in its own format.
struct Extra {
  std::string key;
  std::string json;

  bool operator==(const Extra&) const = default;
};

inline constexpr int no_index = -1;

/// What a converted object is to the scene that it was converted from.
enum class Role {
  original,  ///< the source object of its own kind, or the main part of it
  piece,     ///< a further part of a source body, or a joint that holds such parts together
  link,      ///< a body or joint that helps to stand in for a source joint
  image,     ///< a body that shows a source image, or the joint that carries it
  filter,    ///< a joint that only keeps two bodies from colliding
  scenery,   ///< what the source's engine only implied, such as a wall
};

struct Lineage {
  Role role = Role::original;
  int source = no_index;  ///< index of the source object that `role` speaks of
};

/// What bodies, colliders, joints and images have in common.
struct Object {
  std::string name;  ///< any text; need not be unique
  std::string path;  ///< the instanced object that it belongs to
  std::vector<Property> properties;
  std::vector<Extra> extras;
  std::string annotation;  ///< opaque JSON that only the restore pass reads; empty when none
  std::string comment;     ///< why a conversion made it, for formats that have comments
  Lineage lineage;         ///< set during conversion
  Location location;
};

}  // namespace fx2dio
