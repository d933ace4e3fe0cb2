#include <array>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/outlines.hpp"
#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// Box2D lets two skins overlap by a quarter of their sum before it pushes them apart.
constexpr double share_of_skin_kept = 0.75;

enum class Skin { left_out, added };
constexpr std::array<std::string_view, 2> skins{"left out", "added"};
constexpr Topic skin_topic{"skin", Topic::About::scene, skins};

/// Whether some moving polygon starts close enough to another to be resting on it.
bool has_resting_polygons(const Scene& scene) {
  std::vector<Bounds> boxes;
  std::vector<int> owners;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (const Collider& collider : scene.bodies[i].colliders) {
      if (collider.surface.sensor || !std::holds_alternative<Polygon>(collider.shape)) continue;
      boxes.push_back(bounds_of(collider.shape, scene.bodies[i].pose).grown(2 * scene.rules.skin));
      owners.push_back(i);
    }
  }
  bool found = false;
  std::size_t budget = 32 * boxes.size();
  for_each_overlap(boxes, [&](int a, int b) {
    found = owners[a] != owners[b] && (scene.bodies[owners[a]].type == BodyType::dynamic ||
                                       scene.bodies[owners[b]].type == BodyType::dynamic);
    return !found && --budget > 0;
  });
  return found;
}

}  // namespace

// The outline is grown because a `radius` makes Fx2D prop a tilted polygon on a second point.
void add_skin(Scene& scene, Context& context) {
  constexpr double least_area = 8 * fx2d::min_area;
  constexpr double enlargement = 0.002;  // m
  const bool skinned =
      scene.rules.skin > 0 &&
      context.choose(skin_topic, no_index,
                     has_resting_polygons(scene) ? Skin::added : Skin::left_out) == Skin::added;
  const double margin = share_of_skin_kept * scene.rules.skin;
  bool reported = false;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    for (Collider& collider : scene.bodies[i].colliders) {
      const Subject subject{collider.location, scene.bodies[i].name};
      auto* circle = std::get_if<Circle>(&collider.shape);
      if (circle != nullptr && circle->radius <= 2 * fx2d::min_length) {
        circle->radius = enlargement;
        context.reporter.report<codes::shape_enlarged>(subject, body_label(scene, i), enlargement);
      }
      auto* polygon = std::get_if<Polygon>(&collider.shape);
      if (polygon == nullptr) continue;
      std::vector<Vec2> outline = sturdy_outline(std::move(polygon->vertices));
      if (skinned && !is_from_line(collider)) {
        outline = sturdy_outline(grown_outline(outline, margin));
        if (!std::exchange(reported, true)) {
          context.reporter.report<codes::skin_added>(subject, body_label(scene, i), margin);
        }
      }
      if (signed_area(outline) < least_area && !context.native()) {
        const Polygon speck =
            polygon_of({{vertex_mean(outline)}, {2 * enlargement, 2 * enlargement}});
        outline.insert(outline.end(), speck.vertices.begin(), speck.vertices.end());
        outline = sturdy_outline(convex_hull(std::move(outline)));
        context.reporter.report<codes::shape_enlarged>(subject, body_label(scene, i), enlargement);
      }
      polygon->vertices = std::move(outline);
    }
  }
}

}  // namespace fx2dio::to_fx2d
