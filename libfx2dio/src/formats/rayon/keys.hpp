#pragma once

#include "document/values.hpp"
#include "formats/rayon/vec3.hpp"

// The names that RayON's loader reads, and those that its manual has in their place.
namespace fx2dio::rayon {

/// The loader takes the last of a repeated key.
Node member(Node map, std::string_view key);
/// `key`, or else what the manual calls it in an object of this type.
Node object_member(Node object, std::string_view type, std::string_view key);
/// The list "materials" or "geometry", wherever the loader would find it.
Node section(Node root, std::string_view name);

Vec3 read_vec3(Node node, const ValueReader& values, Vec3 fallback = {});

/// Each reports the keys and types that the loader ignores.
void check_sections(Node root, const ValueReader& values);
void check_material(Node material, const ValueReader& values);
/// Returns the loader's name for the object's type, or nothing when it has no such type.
std::string_view check_object(Node object, const ValueReader& values);

}  // namespace fx2dio::rayon
