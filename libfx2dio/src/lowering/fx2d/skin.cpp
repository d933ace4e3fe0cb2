#include <array>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/outlines.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"
#include "scene/solids.hpp"

namespace fx2dio::to_fx2d {
namespace {

enum class Skin { left_out, added };
constexpr std::array<std::string_view, 2> skins{"left out", "added"};
constexpr Topic skin_topic{"skin", Topic::About::scene, skins};

/// Whether some moving polygon starts close enough to another to be resting on it.
bool has_resting_polygons(const Scene& scene, const Context& context) {
  const Solids solids(scene, context.source_pairs);
  const auto is_polygon = [&](const Solid& solid) {
    return std::holds_alternative<Polygon>(solids.collider(solid).shape);
  };
  bool found = false;
  solids.for_each_near(4 * scene.rules.skin, [&](const Solid& a, const Solid& b) {
    found = found || (is_polygon(a) && is_polygon(b));
  });
  return found;
}

}  // namespace

// The outline is grown because a `radius` makes Fx2D prop a tilted polygon on a second point.
void add_skin(Scene& scene, Context& context) {
  if (scene.rules.skin == 0) return;
  const Skin usual = has_resting_polygons(scene, context) ? Skin::added : Skin::left_out;
  if (context.choose(skin_topic, no_index, usual) == Skin::left_out) return;
  const double margin = share_of_skin_kept * scene.rules.skin;
  bool reported = false;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      auto* polygon = std::get_if<Polygon>(&collider.shape);
      if (polygon == nullptr || is_from_line(collider)) continue;
      polygon->vertices = grown_outline(sturdy_outline(std::move(polygon->vertices)), margin);
      if (std::exchange(reported, true)) continue;
      context.reporter.report<codes::skin_added>({collider.location, scene.bodies[i].name},
                                                 body_label(scene, i), margin);
    }
  }
}

}  // namespace fx2dio::to_fx2d
