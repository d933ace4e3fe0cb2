#include <algorithm>
#include <map>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/rayon.hpp"
#include "formats/rayon/keys.hpp"
#include "formats/rayon/rayon.hpp"
#include "formats/rayon/slice.hpp"
#include "geometry/shapes.hpp"
#include "io/folder.hpp"
#include "io/read.hpp"
#include "scene/limits.hpp"
#include "text/listing.hpp"
#include "text/suggest.hpp"

namespace fx2dio::rayon {
namespace {

// RayON has no physics, so an imported level gets ordinary values.
constexpr Vec2 gravity{0, -9.81};
constexpr Surface surface{.static_friction = 0.2, .dynamic_friction = 0.2};

/// A point of a slice takes about as long as this many triangles that the plane misses.
constexpr std::size_t triangles_per_point = 40;

class Reader {
 public:
  Reader(const Document& document, Reporter& reporter)
      : root_(document.root()),
        folder_(folder_of(document.source().name())),
        reporter_(reporter),
        values_(reporter) {}

  Scene read() {
    check_sections(root_, values_);
    for (const Node material : loaded_items("materials", "name", max_materials)) {
      read_material(material);
    }
    int index = 0;
    for (const Node object : loaded_items("geometry", "type", max_objects)) {
      read_object(object, index++);
    }
    if (!reporter_.failed() && !any_object_) {
      reporter_.report<codes::rayon_nothing_loads>(root_.location(),
                                                   colors_.empty() ? "material" : "object");
    }
    scene_.gravity = gravity;
    scene_.location = root_.location();
    return std::move(scene_);
  }

 private:
  /// The items before the first that lacks `key`, and `most` of them at most.
  std::vector<Node> loaded_items(std::string_view name, std::string_view key, std::size_t most) {
    const Node list = values_.sequence(section(root_, name));
    std::vector<Node> items;
    for (const Node item : list) {
      if (!values_.map(item)) continue;
      if (items.size() == most || !member(item, key)) {
        reporter_.report<codes::rayon_list_cut>(
            item.location(), counted(list.size() - items.size(), "item"),
            items.size() == most ? fmt::format("it reads only {}", most)
                                 : fmt::format("this one has no \"{}\"", key));
        break;
      }
      items.push_back(item);
    }
    return items;
  }

  void read_material(Node material) {
    check_material(material, values_);
    const Vec3 albedo = read_vec3(member(material, "albedo"), values_, {{0.7, 0.7}, 0.7});
    const auto byte = [](double linear) {
      return static_cast<std::uint8_t>(std::lround(255 * std::sqrt(std::clamp(linear, 0.0, 1.0))));
    };
    colors_[values_.text(member(material, "name"))] = {byte(albedo.flat.x), byte(albedo.flat.y),
                                                       byte(albedo.z)};
  }

  void read_object(Node object, int index) {
    const std::string_view type = check_object(object, values_);
    const Node material = member(object, "material");
    const auto color = colors_.find(values_.text(material));
    if (type.empty()) return;
    if (color == colors_.end()) return report_material(material ? material : object);
    any_object_ = true;

    Body body;
    body.name = fmt::format("{}_{}", color->first, index);
    body.location = object.location();
    std::optional<std::vector<Shape>> shapes = slice(object, type);
    if (!shapes) return;
    if (shapes->empty()) {
      reporter_.report<codes::rayon_not_sliced>(body, fmt::format("{} {}", type, index),
                                                "the plane z = 0 does not cut it");
      return;
    }
    fill(body, std::move(*shapes), color->second);
    scene_.bodies.push_back(std::move(body));
  }

  void report_material(Node node) {
    std::vector<std::string_view> names;
    names.reserve(colors_.size());
    for (const auto& [name, color] : colors_) names.push_back(name);
    const std::string_view name = node.text().value_or("");
    reporter_.report<codes::rayon_unknown_material>(node.location(), name,
                                                    did_you_mean(name, names));
  }

  static void fill(Body& body, std::vector<Shape> shapes, Color color) {
    Bounds bounds;
    for (const Shape& shape : shapes) bounds.include(bounds_of(shape));
    body.pose.position = bounds.center();
    for (Shape& shape : shapes) {
      Collider& collider = body.colliders.emplace_back();
      collider.shape = transformed(std::move(shape), {-body.pose.position});
      collider.surface = surface;
      collider.location = body.location;
      body.visuals.push_back({.shape = collider.shape, .fill = color, .location = body.location});
    }
  }

  /// Nothing at all when the object could not be read.
  std::optional<std::vector<Shape>> slice(Node object, std::string_view type) {
    const auto point = [&](std::string_view key, Vec3 fallback = {}) {
      return read_vec3(object_member(object, type, key), values_, fallback);
    };
    if (type == "triangle") return slice_face(std::array{point("v0"), point("v1"), point("v2")});
    if (type == "rectangle") {
      const Vec3 corner = point("corner");
      const Vec3 u = point("u");
      const Vec3 v = point("v");
      return slice_face(std::array{corner, corner + u, corner + u + v, corner + v});
    }
    if (type == "obj") {
      const Node file = values_.required(object, "file", "a mesh");
      const Mesh* mesh = mesh_for(file);
      if (mesh == nullptr || !spend(std::max(mesh->triangles.size(), mesh->vertices.size()), file))
        return {};
      auto shapes = slice_mesh(*mesh, point("position"), point("scale", {{1, 1}, 1}));
      std::size_t points = 0;
      for (const Shape& shape : shapes) points += Core(shape).points().size();
      if (!spend(triangles_per_point * points, file)) return {};
      return shapes;
    }
    auto shapes = slice_sphere(point("center"), values_.number(member(object, "radius"), 1));
    if (type == "displaced_sphere" && !shapes.empty()) {
      reporter_.report<codes::rayon_not_sliced>(object.location(), "the sphere's displacement",
                                                "it is imported smooth");
    }
    return shapes;
  }

  const Mesh* mesh_for(Node file) {
    if (!file) return nullptr;
    const std::string name = values_.path(file);
    const auto [entry, fresh] = meshes_.try_emplace((folder_ / name).lexically_normal());
    if (fresh) entry->second = load_mesh(entry->first, name, file.location());
    return entry->second ? &*entry->second : nullptr;
  }

  bool spend(std::size_t triangles, Node file) {
    if (triangles_ > limits::sliced_triangles) return false;
    triangles_ += triangles;
    if (triangles_ <= limits::sliced_triangles) return true;
    reporter_.report<codes::limit_exceeded>(
        file.location(),
        fmt::format("the number of triangles to slice, with {} for each point of a slice,",
                    triangles_per_point),
        limits::sliced_triangles);
    return false;
  }

  std::optional<Mesh> load_mesh(const std::filesystem::path& path, const std::string& name,
                                Location where) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
      reporter_.report<codes::rayon_mesh_missing>(where, name);
      return {};
    }
    const auto source = read_source(std::filesystem::absolute(path), reporter_, where);
    if (!source) return {};
    if (source->text().size() <= limits::file_bytes) return parse_obj(*source, where, reporter_);
    reporter_.report<codes::limit_exceeded>(where, "the mesh's size in bytes", limits::file_bytes);
    return {};
  }

  Node root_;
  std::filesystem::path folder_;
  Reporter& reporter_;
  ValueReader values_;
  Scene scene_;
  std::map<std::string, Color> colors_;
  std::map<std::filesystem::path, std::optional<Mesh>> meshes_;
  std::size_t triangles_ = 0;
  bool any_object_ = false;
};

}  // namespace

bool recognises(const Document& document) {
  const Node root = document.root();
  const Node first = section(root, "geometry").at(0);
  return document.syntax() == Syntax::yaml &&
         (first["material"] || (section(root, "materials") && (first || section(root, "camera"))));
}

Scene read(const Document& document, ReadContext& context) {
  return Reader(document, context.reporter).read();
}

}  // namespace fx2dio::rayon
