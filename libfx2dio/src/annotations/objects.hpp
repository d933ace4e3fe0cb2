#pragma once

#include <array>

#include "annotations/tag.hpp"
#include "fx2dio/scene.hpp"

// A scene's bodies, joints and images, handled alike.
namespace fx2dio::annotations {

inline constexpr std::array families{Family::body, Family::joint, Family::image};

template <class Type>
struct PerFamily {
  std::array<Type, families.size()> each{};

  Type& operator[](Family kind) { return each[static_cast<std::size_t>(kind)]; }
  const Type& operator[](Family kind) const { return each[static_cast<std::size_t>(kind)]; }
};

inline int count_of(const Scene& scene, Family kind) {
  if (kind == Family::body) return static_cast<int>(scene.bodies.size());
  return static_cast<int>(kind == Family::joint ? scene.joints.size() : scene.images.size());
}

template <class AnyScene>
auto object_at(AnyScene& scene, Family kind, int index)
    -> std::conditional_t<std::is_const_v<AnyScene>, const Object&, Object&> {
  if (kind == Family::body) return scene.bodies[index];
  if (kind == Family::joint) return scene.joints[index];
  return scene.images[index];
}

constexpr std::string_view noun_of(Family kind) {
  if (kind == Family::body) return "body";
  return kind == Family::joint ? "joint" : "image";
}

inline void remove_annotations(Scene& scene) {
  scene.annotation.clear();
  for (const Family kind : families) {
    for (int i = 0; i < count_of(scene, kind); ++i) object_at(scene, kind, i).annotation.clear();
  }
  for (Body& body : scene.bodies) {
    for (Collider& collider : body.colliders) collider.annotation.clear();
  }
}

}  // namespace fx2dio::annotations
