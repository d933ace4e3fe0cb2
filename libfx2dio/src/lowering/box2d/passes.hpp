#pragma once

#include "lowering/lowering.hpp"

// The steps of `lower_to_box2d`, in its order. Each changes nothing in a scene that has no need
// of it, and reads the source's engine from `Scene::rules`, which only the last one replaces.
namespace fx2dio::box2d {

/// Whether the scene was made for Box2D 2, so that its values need no second look.
inline bool is_native(const Rules& rules) {
  constexpr Rules box2d;
  return rules.method == box2d.method && rules.skin == box2d.skin &&
         rules.friction_mixing == box2d.friction_mixing;
}

/// The filter bits that no collider has as its category.
inline std::uint16_t unused_categories(const Scene& scene) {
  std::uint16_t unused = 0xFFFF;
  for (const Body& body : scene.bodies) {
    for (const Collider& collider : body.colliders) unused &= ~collider.filter.category;
  }
  return unused;
}

/// Textures become images, and colours become custom properties.
void replace_visuals(Scene& scene, Lowering& lowering);
/// Makes values of the quirks that can be, and reports the rest.
void settle_quirks(Scene& scene, Lowering& lowering);
/// Starts tangled bodies where Fx2D would part them to, and reports other deep overlaps.
void part_overlaps(Scene& scene, Lowering& lowering);
/// Merges Fx2D entities that a slider without travel, or two pins, hold together.
void fuse_locked_bodies(Scene& scene, Lowering& lowering);
/// Gives each collider one friction, such that pairs keep theirs under the geometric mean.
void refit_friction(Scene& scene, Lowering& lowering);
/// Leaves no dynamic body without mass, and none that ignores forces.
void replace_unyielding_bodies(Scene& scene, Lowering& lowering);
/// A body that starts out moving more than its width in a step becomes a bullet.
void mark_bullets(Scene& scene, Lowering& lowering);

/// Shrinks stacked polygons by the skin that Box2D adds to them.
void inset_stacks(Scene& scene, Lowering& lowering);
/// Capsules and rounded polygons become circles and polygons.
void replace_round_shapes(Scene& scene, Lowering& lowering);
/// Leaves no polygon of over 8 vertices.
void split_large_polygons(Scene& scene, Lowering& lowering);
/// Leaves no two vertices of a shape so close that Box2D would merge or refuse them.
void space_vertices(Scene& scene, Lowering& lowering);
/// A body that starts by falling through a chain's open side is filtered from that chain.
void make_chains_two_sided(Scene& scene, Lowering& lowering);
/// Gives colliders the density that adds up to their body's mass, for editors that recompute it.
void derive_densities(Scene& scene, Lowering& lowering);

/// Leaves no distance joint with slack, no rope with a least length, and no compliance.
void replace_struts(Scene& scene, Lowering& lowering);
/// Two PID motors that act as a hinge's limit become that limit.
void simplify_pins(Scene& scene, Lowering& lowering);
/// PID motors become motors, springs and motor joints.
void replace_servos(Scene& scene, Lowering& lowering);
/// Walls become a body that only the other bodies' origins meet.
void replace_walls(Scene& scene, Lowering& lowering);
/// Undoes `replace_walls` in a file that has no annotations to do so.
void recognise_walls(Scene& scene);
/// Takes Box2D's rules, and drops what only the source's format could use.
void adopt_rules(Scene& scene, Lowering& lowering);

}  // namespace fx2dio::box2d
