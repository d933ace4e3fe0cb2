#include "formats/rayon/stage.hpp"

#include <fmt/core.h>

#include "geometry/shapes.hpp"

namespace fx2dio::rayon {
namespace {

constexpr double field_of_view = 30;  // degrees, vertical
constexpr double aspect = 16.0 / 9;   // of RayON's pictures
constexpr double margin = 1.15;
/// Of the camera's distance: a little above, so that the tops of things show.
constexpr Vec2 viewpoint{0, 0.2};

std::string vec3_text(Vec3 point) {
  std::string text;
  append_vec3(text, point);
  return text;
}

}  // namespace

Stage stage_for(std::span<const Solid> solids) {
  Bounds bounds;
  double depth = 0.01;
  for (const Solid& solid : solids) {
    bounds.include(bounds_of(solid.shape));
    const auto* ball = std::get_if<Circle>(&solid.shape);
    depth = std::max(depth, ball != nullptr ? ball->radius : solid.half_depth);
  }
  const Vec2 center = bounds.center();
  const double height = margin * std::max({bounds.size().y, bounds.size().x / aspect, 0.1});
  const double range = depth + height / 2 / std::tan(field_of_view * pi / 360);

  Stage stage;
  stage.camera_and_settings = fmt::format(
      "camera:\n  position: {}\n  look_at: {}\n  up: [0, 1, 0]\n  fov: {}\n\n"
      "settings:\n  use_bvh: true\n  background_intensity: 0.6\n",
      vec3_text({center + range * viewpoint, range}), vec3_text({center}), field_of_view);
  stage.materials =
      "  - { name: backdrop, type: lambertian, albedo: [0.8, 0.8, 0.8] }\n"
      "  - { name: lamp, type: light, albedo: [1, 1, 1], emission: [9, 8.6, 8] }\n";
  const Vec2 half{3 * height, 2 * height};
  append_rectangle(stage.objects, "backdrop", {center - half, -1.2 * depth}, {{2 * half.x, 0}},
                   {{0, 2 * half.y}});
  // Above and to the left, out of view, facing down and in.
  append_rectangle(stage.objects, "lamp", {center + height * Vec2{-1.5, 1.2}, range},
                   {{0, 0.8 * height}, -0.6 * height}, {{1.5 * height, 0}});
  return stage;
}

}  // namespace fx2dio::rayon
