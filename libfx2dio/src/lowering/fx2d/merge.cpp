#include <algorithm>
#include <array>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "lowering/merge_colliders.hpp"
#include "scene/labels.hpp"
#include "text/listing.hpp"

namespace fx2dio::to_fx2d {
namespace {

enum class Detail { fine, simplified, coarse, rough, hull };
constexpr std::array<std::string_view, 5> details{"fine", "simplified", "coarse", "rough", "hull"};
constexpr std::array<double, 5> detail_prices{0, 0, 0.05, 0.2, 0.4};
constexpr Topic outline_topic{"outline", Topic::About::body, details, detail_prices};

/// Finds the other moving bodies' shapes that a body's hulls must leave room for.
class Surroundings {
 public:
  Surroundings(const Scene& scene, const Context& context) : scene_(scene), context_(context) {
    std::vector<Bounds> boxes;
    for (const Body& body : scene.bodies) {
      boxes.push_back(body.type == BodyType::dynamic ? bounds_of(body) : Bounds{});
    }
    tree_ = BoxTree(boxes);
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

class Merger {
 public:
  Merger(Scene& scene, Context& context) : scene_(scene), context_(context) {}

  /// These return how far the body's shapes now stand off its outline, in m.
  double merge(int index) {
    const Body& body = scene_.bodies[index];
    if (body.colliders.size() < 2) return 0;
    const Detail usual = context_.crowded ? Detail::rough : Detail::simplified;
    const bool moves = body.type == BodyType::dynamic;
    return apply(index, moves ? context_.choose(outline_topic, index, usual) : Detail::fine);
  }
  double simplify_terrain(int index) { return apply(index, Detail::simplified); }

 private:
  double apply(int index, Detail detail) {
    Body& body = scene_.bodies[index];
    // What a fixed body's lines became depends on another choice, unless the level is crowded.
    const bool keepable =
        context_.merged_outlines != nullptr && (body.type != BodyType::fixed || context_.crowded ||
                                                std::ranges::none_of(body.colliders, is_from_line));
    MergedOutline fresh;
    MergedOutline& merged =
        keepable ? (*context_.merged_outlines)[{index, static_cast<int>(detail)}] : fresh;
    if (merged.colliders.empty()) merged = outline_of(index, detail);
    body.colliders = merged.colliders;
    return merged.depth;
  }

  MergedOutline outline_of(int index, Detail detail) {
    // Shares of the body's size, and the size beyond which they stop growing.
    constexpr std::array<double, 5> depths{0.003, 0.02, 0.05, 0.1, 0.2};
    constexpr double large_body = 5;  // m
    constexpr std::size_t few_pieces = 6;

    MergedOutline merged{scene_.bodies[index].colliders};
    const bool moves = scene_.bodies[index].type == BodyType::dynamic;
    if (!moves && detail != Detail::fine) {
      constexpr double terrain_depth = 0.01;  // m, as much as Box2D's skin
      merged.depth = merge_into_hulls(merged.colliders, {terrain_depth, 0, terrain_depth, {}});
      return merged;
    }
    merge_convex_neighbours(merged.colliders, context_.crowded);
    if (!moves || merged.colliders.size() < 2) return merged;
    const double size = std::min(context_.wholes[index].size, large_body);
    const auto rank = static_cast<std::size_t>(detail);
    const double crowded_depth = size * depths[std::min(rank + 1, depths.size() - 1)];
    if (!surroundings_) surroundings_.emplace(scene_, context_);
    merged.depth = merge_into_hulls(
        merged.colliders,
        {size * depths[rank], few_pieces, crowded_depth, surroundings_->of(index, crowded_depth)});
    return merged;
  }

  Scene& scene_;
  Context& context_;
  std::optional<Surroundings> surroundings_;
};

void report_merging(const Scene& scene, int index, std::size_t before, double depth,
                    Reporter& reporter) {
  constexpr double unnoticed_depth = 1e-3;  // m
  const Body& body = scene.bodies[index];
  if (body.colliders.size() == before) return;
  const std::string shapes = counted(body.colliders.size(), "shape");
  if (depth > unnoticed_depth) {
    reporter.report<codes::outline_approximated>(body, before, body_label(scene, index), shapes,
                                                 fmt::format("{:.2g}", depth));
  } else {
    reporter.report<codes::fixtures_merged>(body, before, body_label(scene, index), shapes);
  }
}

}  // namespace

void merge_fixtures(Scene& scene, Context& context) {
  Merger merger(scene, context);
  std::vector<std::size_t> before;
  std::vector<double> depths;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    before.push_back(scene.bodies[i].colliders.size());
    depths.push_back(merger.merge(i));
  }
  // Terrain is kept exact unless the level would then be refused.
  const bool overfull = entities_needed(scene) > fx2d::max_entities;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    const Body& body = scene.bodies[i];
    if (overfull && body.type == BodyType::fixed && body.colliders.size() > 1) {
      depths[i] = merger.simplify_terrain(i);
    }
    report_merging(scene, i, before[i], depths[i], context.reporter);
  }
}

}  // namespace fx2dio::to_fx2d
