#include <algorithm>
#include <map>

#include "diagnostics/codes/rayon.hpp"
#include "formats/rayon/rayon.hpp"
#include "formats/rayon/stage.hpp"
#include "geometry/shapes.hpp"
#include "io/folder.hpp"
#include "text/listing.hpp"

namespace fx2dio::rayon {
namespace {

struct Material {
  std::string name;
  std::string mesh;
};
using Materials = std::map<int, Material>;

/// Half the width of a typical moving shape, so that a square crate becomes a cube.
double typical_half_depth(const Scene& scene) {
  std::vector<double> widths;
  for (const Body& body : scene.bodies) {
    if (body.type != BodyType::dynamic) continue;
    Bounds bounds;
    for (const Visual& visual : body.visuals) bounds.include(bounds_of(visual.shape));
    if (!bounds.empty()) widths.push_back(std::min(bounds.size().x, bounds.size().y));
  }
  const double least = std::max(length(bounds_of(scene).size()) / 200, 0.01);
  if (widths.empty()) return 2 * least;
  const auto middle = widths.begin() + std::ssize(widths) / 2;
  std::ranges::nth_element(widths, middle);
  return std::max(*middle / 2, least);
}

std::vector<Solid> solids_of(const Scene& scene) {
  const double typical = typical_half_depth(scene);
  std::vector<Solid> solids;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const Body& body = scene.bodies[i];
    // Overlapping bodies differ a little in depth, or their faces would fight.
    const double depth = typical * (body.type == BodyType::fixed ? 1.5 : 1) * (1 + i % 17 / 200.0);
    for (const Visual& visual : body.visuals) {
      solids.push_back({transformed(visual.shape, body.pose), depth, rgb_of(visual)});
    }
  }
  return solids;
}

bool is_ball(const Solid& solid) { return std::holds_alternative<Circle>(solid.shape); }

/// How many solids, from the first, are objects of their own. The rest go into meshes, so the
/// largest balls are moved to the front.
std::size_t count_loose(std::vector<Solid>& solids, std::size_t materials, Reporter& reporter) {
  std::size_t objects = stage_items;
  for (std::size_t i = 0; i < solids.size() && objects <= max_objects; ++i) {
    objects += object_count(solids[i]);
  }
  if (objects <= max_objects) return solids.size();

  const auto prisms = std::stable_partition(solids.begin(), solids.end(), is_ball);
  std::stable_sort(solids.begin(), prisms, [](const Solid& a, const Solid& b) {
    return std::get<Circle>(a.shape).radius > std::get<Circle>(b.shape).radius;
  });
  const std::size_t balls = prisms - solids.begin();
  const std::size_t loose = std::min(balls, max_objects - stage_items - materials);
  std::string change = counted(solids.size() - loose, "shape") + " go into OBJ files";
  if (loose < balls) change += fmt::format(", {} of them circles as discs", balls - loose);
  reporter.report<codes::rayon_simplified>({}, "1,000 objects", change);
  return loose;
}

void append_material(std::string& out, const std::string& name, int rgb) {
  // RayON shows the square root of the light that it finds.
  const auto linear = [&](int shift) {
    return std::round(1000 * square((rgb >> shift & 0xFF) / 255.0)) / 1000;
  };
  out += fmt::format("  - {{ name: {}, type: lambertian, albedo: ", name);
  append_vec3(out, {{linear(16), linear(8)}, linear(0)});
  out += " }\n";
}

/// The loader has no escapes, and cuts a line at a "#" or a comma even within quotes.
std::string mesh_name(const std::filesystem::path& scene, std::string_view material) {
  std::string stem = scene.stem().string();
  std::ranges::replace_if(
      stem,
      [](unsigned char c) {
        return c < ' ' || std::string_view("#,\"\\[]").find(c) != std::string_view::npos;
      },
      '_');
  return fmt::format("{}.{}.obj", stem, material);
}

}  // namespace

std::vector<OutputFile> write(const Scene& scene, WriteContext& context) {
  std::vector<Solid> solids = solids_of(scene);
  const Stage stage = stage_for(solids);
  Materials materials;
  for (const Solid& solid : solids) materials.try_emplace(solid.rgb);

  std::string text = "# A RayON scene, written by fx2dio.\n" + stage.camera_and_settings +
                     "\nmaterials:\n" + stage.materials;
  for (auto& [rgb, material] : materials) {
    material.name = fmt::format("color_{:06x}", rgb);
    append_material(text, material.name, rgb);
  }
  text += "\ngeometry:\n" + stage.objects;

  const std::filesystem::path& path = context.options.output;
  const std::size_t loose = count_loose(solids, materials.size(), context.reporter);
  if (loose < solids.size() && is_in_no_folder(path)) {
    context.reporter.report<codes::rayon_needs_files>({});
  }
  for (std::size_t i = 0; i < solids.size(); ++i) {
    Material& material = materials[solids[i].rgb];
    if (i < loose) {
      append_objects(text, solids[i], material.name);
    } else {
      append_mesh(material.mesh, solids[i]);
    }
  }

  std::vector<OutputFile> files(1);
  for (auto& [rgb, material] : materials) {
    if (material.mesh.empty()) continue;
    const std::string name = mesh_name(path, material.name);
    text += fmt::format("  - {{ type: obj, material: {}, file: \"{}\" }}\n", material.name, name);
    files.push_back({path.parent_path() / name, std::move(material.mesh)});
  }
  files[0] = {path, std::move(text)};
  return files;
}

}  // namespace fx2dio::rayon
