#pragma once

#include "formats/demi/entities.hpp"
#include "fx2dio/scene.hpp"

// Reading an entity's components, as the engine turns them into Box2D's objects.
namespace fx2dio::demi {

struct Transform {
  Pose pose;
  Vec2 scale{1, 1};

  Vec2 scaled(Vec2 point) const { return {scale.x * point.x, scale.y * point.y}; }
  Vec2 sized(Vec2 size) const { return {std::abs(scale.x) * size.x, std::abs(scale.y) * size.y}; }
};

inline constexpr Range not_negative{0, unlimited};
/// What a collider has when it does not say.
inline constexpr Surface default_surface{.static_friction = 0.2, .dynamic_friction = 0.2};

Transform read_transform(Component& component);

/// Adds the colliders, and the mass that their densities give.
void read_colliders(const Overlay& components, const Transform& transform, double bounciness,
                    Body& body, const ValueReader& values);

/// `body_of` gives each entity's index in `Scene::bodies`, or `no_index`.
void read_joints(const Entities& entities, std::span<const int> body_of, Scene& scene,
                 const ValueReader& values);

/// Adds a fixed box for each run of tiles in a collision layer.
void read_tilemaps(const Entities& entities, Project& project, Scene& scene,
                   const ValueReader& values);

}  // namespace fx2dio::demi
