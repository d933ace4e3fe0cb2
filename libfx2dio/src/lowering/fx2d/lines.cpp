#include <algorithm>
#include <array>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/outlines.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr double shortest_segment = 100 * fx2d::min_length;

enum class LineForm { slabs, edges, chains };
constexpr std::array<std::string_view, 3> line_forms{"thin polygons", "edges", "one-sided chains"};
constexpr Topic line_topic{"lines", Topic::About::body, line_forms};

bool any_polygon_moves(const Scene& scene) {
  return std::ranges::any_of(scene.bodies, [](const Body& body) {
    return body.type == BodyType::dynamic &&
           std::ranges::any_of(body.colliders, [](const Collider& collider) {
             return !collider.surface.sensor && !std::holds_alternative<Circle>(collider.shape);
           });
  });
}

/// Fx2D's chains hold bodies off on their left, and need three distinct points.
Chain chain_facing_left(std::vector<Vec2> points, bool reversed) {
  const auto too_close = [](Vec2 a, Vec2 b) { return distance(a, b) < shortest_segment; };
  points.erase(std::unique(points.begin(), points.end(), too_close), points.end());
  if (points.size() == 2) points.insert(points.begin() + 1, midpoint(points[0], points[1]));
  if (reversed) std::reverse(points.begin(), points.end());
  return {std::move(points), Facing::left};
}

Facing facing_of(const Shape& line) {
  const auto* chain = std::get_if<Chain>(&line);
  return chain != nullptr ? chain->facing : Facing::both;
}

std::vector<Shape> line_as(LineForm form, const Shape& line) {
  const Core core(line);
  std::vector<Shape> shapes;
  if (form == LineForm::slabs) {
    for (Polygon& slab : slabs_along(core.points(), thinnest_slab))
      shapes.emplace_back(std::move(slab));
  } else if (form == LineForm::edges) {
    for (std::size_t i = 0; i < core.segment_count(); ++i) {
      const auto [from, to] = core.segment(i);
      if (distance(from, to) > shortest_segment) shapes.emplace_back(Edge{from, to});
    }
  } else {
    for (const Facing facing : {Facing::left, Facing::right}) {
      if (facing_of(line) != Facing::both && facing_of(line) != facing) continue;
      Chain chain =
          chain_facing_left({core.points().begin(), core.points().end()}, facing == Facing::right);
      if (chain.points.size() > 2) shapes.emplace_back(std::move(chain));
    }
  }
  return shapes;
}

}  // namespace

void replace_lines(Scene& scene, Context& context) {
  const bool planks = any_polygon_moves(scene);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const auto holds_line = [&](const Collider& collider) {
      if (!context.native()) return is_line(collider.shape);
      // An Fx2D scene has a two-sided chain only when one was added to it in another format.
      const auto* chain = std::get_if<Chain>(&collider.shape);
      return chain != nullptr && chain->facing == Facing::both;
    };
    if (std::ranges::none_of(body.colliders, holds_line)) continue;
    LineForm chosen = LineForm::slabs;  // a moving line would pass through everything but circles
    if (body.type == BodyType::fixed) {
      chosen = context.crowded ? LineForm::chains : context.choose(line_topic, i, LineForm::slabs);
    }
    std::vector<Collider> colliders;
    for (Collider& collider : body.colliders) {
      if (!holds_line(collider)) {
        colliders.push_back(std::move(collider));
        continue;
      }
      LineForm form = facing_of(collider.shape) == Facing::both ? chosen : LineForm::chains;
      if (form == LineForm::chains && std::holds_alternative<Edge>(collider.shape)) {
        form = LineForm::edges;
      }
      const std::string_view words = line_forms[static_cast<std::size_t>(form)];
      const Subject subject{collider.location, body.name};
      if (form != LineForm::slabs && planks) {
        context.reporter.report<codes::line_approximated>(subject, body_label(scene, i), words);
      } else {
        context.reporter.report<codes::line_replaced>(subject, body_label(scene, i), words);
      }
      collider.comment = line_comment;
      for (Shape& shape : line_as(form, std::exchange(collider.shape, {}))) {
        colliders.emplace_back(collider).shape = std::move(shape);
      }
    }
    body.colliders = std::move(colliders);
  }
}

}  // namespace fx2dio::to_fx2d
