#include <algorithm>
#include <utility>

#include "diagnostics/codes/to_fx2d.hpp"
#include "geometry/shapes.hpp"
#include "lowering/fx2d/passes.hpp"
#include "lowering/fx2d/room.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"
#include "text/number.hpp"

namespace fx2dio::to_fx2d {
namespace {

constexpr double largest_size = 1e6;          // m
constexpr double notable_speed_error = 0.02;  // m/s

void report_placing(const Scene& scene, Context& context) {
  const Bounds walls{{}, *scene.walls};
  bool outside_reported = false;
  bool far_reported = false;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    const Body& body = scene.bodies[i];
    if (!is_part(body)) continue;
    const Vec2 at = body.pose.position;
    const bool moves = body.type != BodyType::fixed;
    if (!walls.overlaps(moves ? Bounds{at, at} : bounds_of(body)) &&
        (moves || !std::exchange(outside_reported, true))) {
      context.reporter.report<codes::wall_in_the_way>(body, body_label(scene, i));
    }
    const double furthest = std::max(std::abs(at.x), std::abs(at.y));
    const double speed_error = std::ldexp(1.0, std::ilogb(furthest + 1) - 24) / substep;
    if (moves && speed_error > notable_speed_error && !std::exchange(far_reported, true)) {
      context.reporter.report<codes::far_from_zero>(
          body, body_label(scene, i), std::round(furthest), fmt::format("{:.2g}", speed_error));
    }
  }
}

}  // namespace

void place_within_walls(Scene& scene, Context& context) {
  const ConvertOptions& options = context.options;
  if (scene.walls && !options.offset && !options.size) return;

  const Bounds room = scene.walls ? Bounds{{}, *scene.walls} : room_for(scene, context);
  const Vec2 offset =
      options.offset.value_or(Vec2{std::ceil(-room.lower.x), std::ceil(-room.lower.y)});
  const Vec2 wanted = options.size.value_or(room.upper + offset);
  const Vec2 size{std::max(1.0, std::ceil(wanted.x)), std::max(1.0, std::ceil(wanted.y))};
  if (!(std::max(size.x, size.y) <= largest_size)) {
    context.reporter.report<codes::does_not_fit>(
        scene, fmt::format("it needs {} by {} m, and beyond {} m nothing can move",
                           number_text(size.x), number_text(size.y), number_text(largest_size)));
    return;
  }
  shift_scene(scene, offset);
  scene.walls = size;
  context.report.offset = offset;
  if (offset != Vec2{} || !options.size) {
    const std::string placing = offset == Vec2{}
                                    ? "stays where it is,"
                                    : fmt::format("is moved by ({}, {}) to lie",
                                                  number_text(offset.x), number_text(offset.y));
    context.reporter.report<codes::level_shifted>(scene, placing, number_text(size.x),
                                                  number_text(size.y));
  }
  report_placing(scene, context);
}

}  // namespace fx2dio::to_fx2d
