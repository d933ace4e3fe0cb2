#include "diagnostics/codes/to_box2d.hpp"
#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lowering/box2d/passes.hpp"
#include "lowering/encounters.hpp"
#include "scene/labels.hpp"

namespace fx2dio::box2d {
namespace {

constexpr double skin = Rules{}.skin;
/// m. Box2D lets two skins overlap by half of one, so polygons rest twice this far apart.
constexpr double inset = 0.75 * skin;
/// Pairs tested for each polygon. A stack has far fewer, and a heap at one spot has no end of them.
constexpr std::size_t pairs_per_polygon = 32;

struct Block {
  int body;
  Polygon* polygon;
  Shape in_world;
  bool stacked = false;
};

std::vector<Block> moving_polygons(Scene& scene) {
  std::vector<Block> blocks;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    Body& body = scene.bodies[i];
    for (Collider& collider : body.colliders) {
      auto* polygon = std::get_if<Polygon>(&collider.shape);
      if (polygon == nullptr || polygon->radius > 0 || collider.surface.sensor) continue;
      if (inverse_mass(body) > 0) blocks.push_back({i, polygon, transformed(*polygon, body.pose)});
    }
  }
  return blocks;
}

/// Marks the polygons that start within the skin of another body's, without sinking into it.
void mark_stacked(std::vector<Block>& blocks) {
  std::vector<Bounds> boxes;
  boxes.reserve(blocks.size());
  for (const Block& block : blocks) boxes.push_back(bounds_of(block.in_world).grown(skin));
  std::size_t budget = pairs_per_polygon * blocks.size();
  for_each_overlap(boxes, [&](int first, int second) {
    Block& a = blocks[first];
    Block& b = blocks[second];
    if (a.body != b.body && std::abs(separation(a.in_world, b.in_world)) < 2 * inset) {
      a.stacked = b.stacked = true;
    }
    return --budget > 0;
  });
}

/// Moves every side inward. False, with nothing changed, when a side or half the area would go.
bool shrink(std::vector<Vec2>& outline) {
  const std::size_t count = outline.size();
  const auto side = [&](const std::vector<Vec2>& of, std::size_t i) {
    return normalized(of[(i + 1) % count] - of[i % count]);
  };
  std::vector<Vec2> smaller;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 in = side(outline, i + count - 1);
    const Vec2 out = side(outline, i);
    smaller.push_back(outline[i] + inset / (1 + dot(in, out)) * perpendicular(in + out));
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (dot(side(smaller, i), side(outline, i)) <= 0) return false;
  }
  if (signed_area(smaller) < signed_area(outline) / 2) return false;
  outline = std::move(smaller);
  return true;
}

}  // namespace

void report_overlaps(Scene& scene, Lowering& lowering) {
  if (scene.rules.method != Method::xpbd) return;
  constexpr double deep = 4 * skin;
  std::vector<bool> reported(scene.bodies.size());
  for (const auto& [a, b, likelihood] : likely_encounters(scene)) {
    if (likelihood < 1 || (reported[a.body] && reported[b.body])) continue;
    const auto in_world = [&](ColliderRef ref) {
      return transformed(collider_at(scene, ref).shape, scene.bodies[ref.body].pose);
    };
    const double depth = -separation(in_world(a), in_world(b));
    if (depth < deep) continue;
    reported[a.body] = reported[b.body] = true;
    lowering.reporter.report<codes::overlap_parted_slowly>(
        scene.bodies[b.body], body_label(scene, b.body), depth, body_label(scene, a.body));
  }
}

void inset_stacks(Scene& scene, Lowering& lowering) {
  if (scene.rules.skin != 0) return;
  std::vector<Block> blocks = moving_polygons(scene);
  mark_stacked(blocks);
  for (Block& block : blocks) {
    if (!block.stacked || !shrink(block.polygon->vertices)) continue;
    lowering.reporter.report<codes::skin_inset>(scene.bodies[block.body],
                                                body_label(scene, block.body), inset);
  }
}

}  // namespace fx2dio::box2d
