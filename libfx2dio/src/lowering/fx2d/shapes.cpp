#include "geometry/shapes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/outlines.hpp"
#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"
#include "lowering/fx2d/passes.hpp"
#include "lowering/merge_colliders.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// Box2D lets two skins overlap by a quarter of their sum before it pushes them apart.
constexpr double share_of_skin_kept = 0.75;
constexpr double thinnest_slab = 0.0075;  // m, each side of the line

enum class LineForm { slabs, edges, chains };
constexpr std::array<std::string_view, 3> line_forms{"thin polygons", "edges", "one-sided chains"};
constexpr Topic line_topic{"lines", Topic::About::body, line_forms};

enum class Detail { fine, simplified, coarse, rough, hull };
constexpr std::array<std::string_view, 5> details{"fine", "simplified", "coarse", "rough", "hull"};
constexpr Topic outline_topic{"outline", Topic::About::body, details};

enum class Skin { left_out, added };
constexpr std::array<std::string_view, 2> skins{"left out", "added"};
constexpr Topic skin_topic{"skin", Topic::About::scene, skins};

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
  const auto too_close = [](Vec2 a, Vec2 b) { return distance(a, b) < 100 * fx2d::min_length; };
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
      if (distance(from, to) > 100 * fx2d::min_length) shapes.emplace_back(Edge{from, to});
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

/// Slabs have their skin already.
bool is_slab(const Collider& collider) { return !collider.comment.empty(); }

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

/// Finds the other moving bodies' shapes that a body's hulls must leave room for.
class Surroundings {
 public:
  Surroundings(const Scene& scene, const Context& context) : scene_(scene), context_(context) {
    std::vector<Bounds> boxes;
    for (const Body& body : scene.bodies) {
      boxes.push_back(body.type == BodyType::dynamic ? bounds_of(body) : Bounds{});
    }
    tree_ = BoxTree(std::move(boxes));
  }

  std::vector<Shape> of(int index, double margin) const {
    constexpr std::size_t most_shapes = 64;
    const Body& body = scene_.bodies[index];
    std::vector<Shape> shapes;
    tree_.for_each_within(bounds_of(body).grown(margin), [&](int other) {
      if (other == index || context_.source_pairs.contains(index, other)) return true;
      const Pose frame = to_local(body.pose, scene_.bodies[other].pose);
      for (const Collider& theirs : scene_.bodies[other].colliders) {
        const auto meets = [&](const Collider& own) {
          return filters_collide(own.filter, theirs.filter);
        };
        if (!theirs.surface.sensor && shapes.size() < most_shapes &&
            std::ranges::any_of(body.colliders, meets)) {
          shapes.push_back(transformed(theirs.shape, frame));
        }
      }
      return shapes.size() < most_shapes;
    });
    return shapes;
  }

 private:
  const Scene& scene_;
  const Context& context_;
  BoxTree tree_;
};

}  // namespace

void replace_lines(Scene& scene, Context& context) {
  if (context.native()) return;
  const bool planks = any_polygon_moves(scene);
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const auto holds_line = [](const Collider& collider) { return is_line(collider.shape); };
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
      collider.comment = "part of a line";
      for (Shape& shape : line_as(form, std::exchange(collider.shape, {}))) {
        colliders.emplace_back(collider).shape = std::move(shape);
      }
    }
    body.colliders = std::move(colliders);
  }
}

void merge_fixtures(Scene& scene, Context& context) {
  // Shares of the body's size, and the size beyond which they stop growing.
  constexpr std::array<double, 5> depths{0.003, 0.02, 0.05, 0.1, 0.2};
  constexpr double large_body = 5;  // m
  constexpr std::size_t few_pieces = 6;
  std::optional<Surroundings> surroundings;

  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    const std::size_t before = body.colliders.size();
    if (before < 2) continue;
    merge_convex_neighbours(body.colliders);
    double depth = 0;
    if (body.type == BodyType::dynamic && body.colliders.size() > 1) {
      const Detail usual = context.crowded ? Detail::rough : Detail::simplified;
      const auto detail = static_cast<std::size_t>(context.choose(outline_topic, i, usual));
      const double size = std::min(context.wholes[i].size, large_body);
      if (!surroundings) surroundings.emplace(scene, context);
      const double next_depth = depths[std::min(detail + 1, depths.size() - 1)];
      depth =
          merge_into_hulls(body.colliders, {size * depths[detail], few_pieces, size * next_depth,
                                            surroundings->of(i, size * next_depth)});
    }
    const std::size_t after = body.colliders.size();
    if (depth > 1e-3) {
      context.reporter.report<codes::outline_approximated>(body, before, body_label(scene, i),
                                                           counted(after, "shape"),
                                                           fmt::format("{:.2g}", depth));
    } else if (after < before) {
      context.reporter.report<codes::fixtures_merged>(body, before, body_label(scene, i),
                                                      counted(after, "shape"));
    }
  }
}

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
      if (skinned && !is_slab(collider)) {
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
