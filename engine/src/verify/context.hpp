#pragma once

#include <set>

#include "fx2dio/verify.hpp"
#include "verify/pairing/pairing.hpp"

namespace fx2dio::comparison {

/// It ignores the options, so that a tight tolerance cannot keep a body from its counterpart.
constexpr double pairing_reach(double scale) { return scale * Tolerances{}.position / 2; }

/// Two scenes whose bodies are paired. Places are in A's coordinates unless a comment says not.
struct Context {
  Context(const Scene& a, const Scene& b, const Tolerances& unscaled);

  const Scene& scene(int side) const { return *scenes[side]; }
  const Body& body(int side, int index) const { return scenes[side]->bodies[index]; }
  /// What leads from a side's coordinates to A's.
  Vec2 offset(int side) const { return side == 0 ? Vec2{} : -pairing.shift; }
  Pose pose(int side, int index) const {
    return {body(side, index).pose.position + offset(side), body(side, index).pose.angle};
  }
  Both<int> main_bodies(int whole) const {
    return {pairing.wholes[whole][0][0], pairing.wholes[whole][1][0]};
  }
  /// What turns a side's masses and forces into A's.
  double mass_unit(int side) const { return side == 0 ? 1 : 1 / mass_scale; }
  /// Of a body, and of one side of a whole other than the terrain. Centres are in the world.
  MassProperties body_mass(int side, int index) const;
  MassProperties mass(int side, int whole) const;
  /// Each moving whole with each link that is jointed to it, or through links at one spot.
  std::set<std::pair<int, int>> held_links(int side) const;
  /// By whole, its mass together with that of its links. A conversion may take a link's mass out of
  /// the bodies that it joins, so what a whole stands for lies between that and its own.
  std::vector<MassProperties> masses_with_links(int side) const;

  Both<const Scene*> scenes;
  bool same_engine;
  double scale;           ///< see `scale_of`
  Tolerances tolerances;  ///< scaled
  /// m; by how much an outline, an anchor or a starting place may be off. It is half the
  /// tolerance of motion, which such an error would otherwise use up from the start.
  double slack;
  Pairing pairing;
  double mass_scale = 1;
  /// The worlds' gravities differ, but the bodies' gravity scales make up for it.
  bool gravity_made_up = false;
  double rounding = 0;  ///< m; what float32 can do to a place in these scenes
};

}  // namespace fx2dio::comparison
