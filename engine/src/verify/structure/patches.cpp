#include "verify/structure/patches.hpp"

#include <algorithm>

#include "geometry/proximity.hpp"

namespace fx2dio::comparison {
namespace {

/// Whether the part lies deep within the one that stands for its counterpart, which then shields
/// it.
bool is_buried(const Parts& parts, int side, const Part& part) {
  const int outer = parts.of[other(side)][part.counterpart].counterpart;
  if (part.has_twin || outer == no_index) return false;
  return signed_distance(parts.of[side][outer].shape, part.center) < -length(part.bounds.size());
}

}  // namespace

std::vector<Patch> patches_of(const Parts& parts) {
  std::vector<Patch> patches;
  for (const int side : sides) {
    for (int index = 0; index < std::ssize(parts.of[side]); ++index) {
      const Part& part = parts.of[side][index];
      if (part.counterpart == no_index || part.substance == Substance::inert ||
          parts.of[other(side)][part.counterpart].substance != part.substance ||
          is_buried(parts, side, part)) {
        continue;
      }
      patches.push_back(side == 0 ? Patch{index, part.counterpart}
                                  : Patch{part.counterpart, index});
    }
  }
  std::ranges::sort(patches);
  patches.erase(std::unique(patches.begin(), patches.end()), patches.end());
  return patches;
}

Site site_of(const Parts& parts, const Patch& patch) {
  const Part& a = parts.of[0][patch[0]];
  const Part& b = parts.of[1][patch[1]];
  return {.bodies = {a.id.body, b.id.body},
          .colliders = {a.id.collider, b.id.collider},
          .place = a.center};
}

Both<Traits> material_traits(const Context& context, const Both<Surface>& surfaces) {
  const auto has_two = [](const Surface& surface) {
    return surface.static_friction != surface.dynamic_friction;
  };
  Both<Traits> traits{Traits(context), Traits(context)};
  for (const int side : sides) {
    traits[side].material("friction", surfaces[side].dynamic_friction);
    if (std::ranges::any_of(surfaces, has_two))
      traits[side].material("static friction", surfaces[side].static_friction);
    traits[side].material("restitution", surfaces[side].restitution);
  }
  return traits;
}

}  // namespace fx2dio::comparison
