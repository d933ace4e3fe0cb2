#include <algorithm>
#include <set>

#include "diagnostics/codes/rayon.hpp"
#include "formats/rayon/rayon.hpp"
#include "formats/rayon/solids.hpp"
#include "formats/rayon/stage.hpp"
#include "geometry/outlines.hpp"
#include "geometry/shapes.hpp"
#include "lowering/offset.hpp"
#include "scene/palette.hpp"
#include "text/listing.hpp"

namespace fx2dio::rayon {
namespace {

constexpr Color fixed_color{150, 150, 158};
/// Of the level's size: half the thickness at which edges and chains are drawn.
constexpr double line_share = 0.003;

struct Losses {
  std::size_t sensors = 0;
  std::size_t textures = 0;
};

/// Its own visuals if it has any, or else its solid colliders.
void choose_looks(Body& body, Color color, Losses& losses) {
  if (body.visuals.empty()) {
    for (const Collider& collider : body.colliders) {
      if (collider.surface.sensor) ++losses.sensors;
      if (!collider.surface.sensor) body.visuals.push_back({collider.shape});
    }
  }
  for (Visual& visual : body.visuals) {
    const Color* own = visual.fill ? std::get_if<Color>(&*visual.fill) : nullptr;
    if (visual.fill && own == nullptr) ++losses.textures;
    if (own == nullptr) visual.fill = color;
  }
  std::erase_if(body.visuals,
                [](const Visual& visual) { return std::get<Color>(*visual.fill).alpha == 0; });
}

/// Leaves only circles and sharp polygons.
void make_plain(std::vector<Visual>& visuals, double half_thickness) {
  std::vector<Visual> plain;
  for (Visual& visual : visuals) {
    const Core core(visual.shape);
    if (is_line(visual.shape) || (!core.filled() && core.radius() == 0)) {
      for (Polygon& slab : slabs_along(core.points(), half_thickness)) {
        plain.push_back({.shape = std::move(slab), .fill = visual.fill});
      }
      continue;
    }
    if (core.radius() > 0 && core.points().size() > 1) visual.shape = faceted(visual.shape);
    plain.push_back(std::move(visual));
  }
  visuals = std::move(plain);
}

std::size_t count_colors(const Scene& scene) {
  std::set<int> colors;
  for (const Body& body : scene.bodies) {
    for (const Visual& visual : body.visuals) colors.insert(rgb_of(visual));
  }
  return colors.size();
}

/// Rounds to ever fewer levels in each channel; 4 levels always fit.
void fit_colors(Scene& scene, Reporter& reporter) {
  const std::size_t wanted = count_colors(scene);
  constexpr std::size_t room = max_materials - stage_items;
  if (wanted <= room) return;
  for (int step = 4; count_colors(scene) > room; step *= 2) {
    for (Body& body : scene.bodies) {
      for (Visual& visual : body.visuals) {
        auto& color = std::get<Color>(*visual.fill);
        for (std::uint8_t* channel : {&color.red, &color.green, &color.blue}) {
          *channel = *channel / step * step + step / 2;
        }
      }
    }
  }
  reporter.report<codes::rayon_simplified>(
      {}, "100 materials",
      fmt::format("{} colours are rounded to {}", wanted, count_colors(scene)));
}

void report_losses(const Scene& scene, const Losses& losses, Reporter& reporter) {
  std::vector<std::string> lost{"all names, masses and motion"};
  const auto lose = [&](std::size_t count, std::string_view noun) {
    if (count > 0) lost.push_back(counted(count, noun));
  };
  lose(scene.joints.size(), "joint");
  lose(losses.sensors, "sensor");
  lose(scene.images.size(), "image");
  lose(losses.textures, "texture");
  lose(scene.background ? 1 : 0, "background");
  reporter.report<codes::rayon_still_picture>({}, listing(lost));
}

}  // namespace

void lower(Scene& scene, Lowering& lowering) {
  apply_offset(scene, lowering);

  const double half_thickness = line_share * std::max(length(bounds_of(scene).size()), 1.0);
  Losses losses;
  std::size_t moving = 0;
  for (Body& body : scene.bodies) {
    const bool fixed = body.type == BodyType::fixed;
    choose_looks(body, fixed ? fixed_color : palette[moving++ % palette.size()], losses);
    make_plain(body.visuals, half_thickness);
  }
  fit_colors(scene, lowering.reporter);
  report_losses(scene, losses, lowering.reporter);
  scene.joints.clear();
}

}  // namespace fx2dio::rayon
