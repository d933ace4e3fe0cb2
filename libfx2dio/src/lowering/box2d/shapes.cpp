#include "geometry/shapes.hpp"

#include <algorithm>
#include <utility>

#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "lowering/box2d/passes.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::box2d {
namespace {

using Outline = std::vector<Vec2>;
using Shapes = std::vector<Shape>;

constexpr std::size_t max_vertices = 8;
constexpr double skin = Rules{}.skin;
/// m. Box2D 2.3.1 merges a polygon's vertices within 0.05, and refuses a chain's within 0.005.
constexpr double polygon_spacing = 0.051;
constexpr double chain_spacing = 0.0051;

/// Replaces each collider for which `replace(shape, body)` gives shapes by one collider for each.
template <class Replace>
void replace_shapes(Scene& scene, Replace replace) {
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    std::vector<Collider>& old = scene.bodies[i].colliders;
    std::vector<Collider> colliders;  // filled only once one is replaced, since most never are
    auto unmoved = old.begin();
    for (auto collider = old.begin(); collider != old.end(); ++collider) {
      Shapes shapes = replace(*collider, i);
      if (shapes.empty()) continue;
      std::move(std::exchange(unmoved, collider + 1), collider, std::back_inserter(colliders));
      collider->shape = Circle{};  // so that a large outline is not copied for each piece
      for (Shape& shape : shapes) colliders.emplace_back(*collider).shape = std::move(shape);
    }
    if (colliders.empty()) continue;
    std::move(unmoved, old.end(), std::back_inserter(colliders));
    old = std::move(colliders);
  }
}

/// Whether Box2D would merge the point with a vertex that can share its polygon.
bool crowds(const Outline& kept, Vec2 point) {
  const auto is_near = [&](Vec2 other) { return distance(other, point) < polygon_spacing; };
  const auto recent = std::span(kept).last(std::min(kept.size(), max_vertices));
  return std::ranges::any_of(recent, is_near) || (!kept.empty() && is_near(kept.front()));
}

/// Slides each crowding vertex along its longer side, which keeps a thin plank whole, or else
/// drops it.
Outline spaced(const Outline& outline) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    Vec2 vertex = outline[i];
    if (crowds(kept, vertex)) {
      const Vec2 back = outline[i - 1] - vertex;
      const Vec2 on = outline[(i + 1) % outline.size()] - vertex;
      const Vec2 side = length(back) > length(on) ? back : on;
      if (length(side) < 3 * polygon_spacing) continue;
      vertex += polygon_spacing * normalized(side);
    }
    if (!crowds(kept, vertex)) kept.push_back(vertex);
  }
  return kept;
}

/// What is too small to be a polygon becomes a circle of its area.
Shape small_polygon(const Outline& outline) {
  if (Outline kept = spaced(outline); is_strictly_convex(kept)) return Polygon{std::move(kept)};
  const MassProperties whole = mass_of(Polygon{outline});
  return Circle{whole.center, std::sqrt(whole.mass / pi)};
}

/// Cuts ears of 8 vertices off all round, and then does the same to what is left in the middle.
Shapes small_polygons(const Outline& whole) {
  Outline outline = spaced(whole);
  if (outline.size() <= max_vertices) return {small_polygon(whole)};
  Shapes pieces;
  while (outline.size() > max_vertices) {
    Outline middle;
    for (std::size_t first = 0; first < outline.size();) {
      middle.push_back(outline[first]);
      const bool fits_ear = first + max_vertices <= outline.size();
      const bool needs_ear = middle.size() + outline.size() - first - 1 > max_vertices;
      if (fits_ear && needs_ear) {
        const auto ear = std::span(outline).subspan(first, max_vertices);
        pieces.push_back(small_polygon({ear.begin(), ear.end()}));
        first += max_vertices - 1;
      } else {
        ++first;
      }
    }
    outline = std::move(middle);
  }
  pieces.push_back(small_polygon(outline));
  return pieces;
}

/// A circle at each corner, and the outline of the sides, less the skin that Box2D will add.
Shapes assembled(const Core& core) {
  Shapes shapes;
  Outline sides;
  const auto corners = core.points();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = corners[i];
    const Vec2 to = corners[(i + 1) % corners.size()];
    const double reach = std::max(core.radius() - skin, core.radius() / 2);
    const Vec2 out = -reach * perpendicular(normalized(to - from));
    sides.insert(sides.end(), {from + out, to + out});
  }
  if (sides = convex_hull(std::move(sides)); sides.size() >= 3) shapes = small_polygons(sides);
  for (const Vec2 corner : corners) {
    if (const Shape disc = Circle{corner, core.radius()}; shapes.empty() || shapes.back() != disc) {
      shapes.push_back(disc);
    }
  }
  return shapes;
}

Shapes spaced_chain(const Chain& chain) {
  Chain kept{{chain.points.front()}, chain.facing, chain.ghosts};
  for (const Vec2 point : chain.points) {
    if (distance(kept.points.back(), point) >= chain_spacing) kept.points.push_back(point);
  }
  if (kept.points.size() == chain.points.size()) return {};
  if (kept.points.size() < 2) return {Circle{kept.points.front(), chain_spacing}};
  return {std::move(kept)};
}

}  // namespace

void replace_round_shapes(Scene& scene, Lowering& lowering) {
  replace_shapes(scene, [&](const Collider& collider, int body) -> Shapes {
    const auto* capsule = std::get_if<Capsule>(&collider.shape);
    const Core core(collider.shape);
    if (capsule != nullptr && capsule->radius == 0) return {Edge{capsule->a, capsule->b}};
    if (core.radius() == 0 || std::holds_alternative<Circle>(collider.shape)) return {};
    Shapes shapes = assembled(core);
    lowering.reporter.report<codes::round_shape_assembled>(
        scene.bodies[body], capsule != nullptr ? "capsule" : "rounded polygon",
        body_label(scene, body), shapes.size());
    return shapes;
  });
}

void split_large_polygons(Scene& scene, Lowering& lowering) {
  replace_shapes(scene, [&](const Collider& collider, int body) -> Shapes {
    const auto* polygon = std::get_if<Polygon>(&collider.shape);
    if (polygon == nullptr || polygon->vertices.size() <= max_vertices) return {};
    Shapes shapes = small_polygons(polygon->vertices);
    lowering.reporter.report<codes::polygon_split>(scene.bodies[body], body_label(scene, body),
                                                   polygon->vertices.size(),
                                                   counted(shapes.size(), "fixture"));
    return shapes;
  });
}

void space_vertices(Scene& scene, Lowering& lowering) {
  if (is_native(scene.rules)) return;
  replace_shapes(scene, [&](const Collider& collider, int body) {
    const auto* polygon = std::get_if<Polygon>(&collider.shape);
    Shapes shapes;
    if (polygon != nullptr && spaced(polygon->vertices) != polygon->vertices) {
      shapes = {small_polygon(polygon->vertices)};
    } else if (const auto* chain = std::get_if<Chain>(&collider.shape)) {
      shapes = spaced_chain(*chain);
    }
    if (!shapes.empty()) {
      lowering.reporter.report<codes::vertices_spaced>(
          scene.bodies[body], body_label(scene, body),
          polygon != nullptr ? polygon_spacing : chain_spacing);
    }
    return shapes;
  });
}

}  // namespace fx2dio::box2d
