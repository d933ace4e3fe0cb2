#include "formats/rayon/keys.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "diagnostics/codes/input.hpp"
#include "diagnostics/codes/rayon.hpp"
#include "text/suggest.hpp"

namespace fx2dio::rayon {
namespace {

using Words = std::vector<std::string_view>;

struct Vocabulary {
  Words loaded;
  /// The manual's names, each with the loader's; empty where the loader has none.
  std::map<std::string_view, std::string_view> manual;
};

const Vocabulary camera_keys{
    {"position", "look_at", "up", "fov"},
    {{"look_from", "position"}, {"vfov", "fov"}, {"aperture", ""}, {"focus_dist", ""}}};

const Vocabulary settings_keys{
    {"use_bvh", "adaptive_sampling", "background_intensity", "background_color", "ambient_light"}};

const Vocabulary material_keys{
    {"name",
     "type",
     "albedo",
     "emission",
     "color",
     "emission_intensity",
     "roughness",
     "metallic",
     "transmission",
     "anisotropy",
     "refractive_index",
     "eta",
     "k",
     "preset",
     "film_thickness",
     "film_ior",
     "pattern.type",
     "pattern.color",
     "pattern.dot_count",
     "pattern.dot_radius"},
    {{"ior", "refractive_index"}, {"albedo_even", ""}, {"albedo_odd", ""}, {"pattern", ""}}};

const Vocabulary material_types{
    {"lambertian", "metal", "mirror", "rough_mirror", "glass", "dielectric", "light", "constant",
     "show_normals", "anisotropic_metal", "thin_film", "clear_coat"},
    {{"checker", ""}, {"fibonacci_dots", ""}}};

const Vocabulary object_types{{"sphere", "displaced_sphere", "rectangle", "triangle", "obj"},
                              {{"obj_mesh", "obj"}, {"sdf_primitive", ""}}};

const std::map<std::string_view, Vocabulary> object_keys{
    {"sphere", {{"type", "material", "visible", "center", "radius"}}},
    {"displaced_sphere",
     {{"type", "material", "visible", "center", "radius", "displacement_scale", "pattern_type"},
      {{"displacement", "displacement_scale"}, {"frequency", ""}}}},
    {"rectangle",
     {{"type", "material", "visible", "corner", "u", "v"},
      {{"position", "corner"}, {"u_vec", "u"}, {"v_vec", "v"}}}},
    {"triangle", {{"type", "material", "visible", "v0", "v1", "v2", "n0", "n1", "n2"}}},
    {"obj",
     {{"type", "material", "visible", "file", "position", "scale"}, {{"offset", "position"}}}},
};

/// Returns the loader's word for this one, or nothing.
std::string_view check_word(std::string_view word, Location where, const Vocabulary& vocabulary,
                            Reporter& reporter) {
  if (std::ranges::count(vocabulary.loaded, word) > 0) return word;
  const auto manual = vocabulary.manual.find(word);
  if (manual == vocabulary.manual.end()) {
    reporter.report<codes::rayon_not_loaded>(where, word, did_you_mean(word, vocabulary.loaded));
    return {};
  }
  if (manual->second.empty()) {
    reporter.report<codes::rayon_not_loaded>(
        where, word,
        word == "pattern" ? " as a block; it reads keys such as \"pattern.type\"" : "");
  } else {
    reporter.report<codes::rayon_manual_name>(where, word, manual->second);
  }
  return manual->second;
}

void check_keys(Node map, const Vocabulary& vocabulary, const ValueReader& values) {
  for (const Node child : values.map(map)) {
    const std::string_view key = child.key();
    if (std::ranges::count(vocabulary.loaded, key) == 0 && !vocabulary.manual.contains(key)) {
      values.reporter().report<codes::unknown_key>(child.key_location(), key,
                                                   did_you_mean(key, vocabulary.loaded));
    } else if (key == "background_color" || key == "ambient_light") {
      values.reporter().report<codes::rayon_no_effect>(child.key_location(), key);
    } else {
      check_word(key, child.key_location(), vocabulary, values.reporter());
    }
  }
}

void check_level(Node map, const ValueReader& values) {
  static const Words sections{"camera", "settings", "materials", "geometry", "geometries"};
  for (const Node child : map) {
    const std::string_view key = child.key();
    if (key == "camera" || key == "settings") {
      if (!child.is_null())
        check_keys(child, key == "camera" ? camera_keys : settings_keys, values);
    } else if (std::ranges::count(settings_keys.loaded, key) > 0) {
      values.reporter().report<codes::rayon_not_loaded>(child.key_location(), key,
                                                        " outside \"settings\"");
    } else if (key == "scene" && child.is_map()) {
      check_level(child, values);
    } else if (std::ranges::count(sections, key) == 0 && key != "name" && key != "description") {
      values.reporter().report<codes::unknown_key>(child.key_location(), key,
                                                   did_you_mean(key, sections));
    }
  }
}

}  // namespace

Node member(Node map, std::string_view key) {
  Node last;
  for (const Node child : map) {
    if (child.key() == key && !child.is_null()) last = child;
  }
  return last;
}

Node object_member(Node object, std::string_view type, std::string_view key) {
  if (const Node node = member(object, key)) return node;
  for (const auto& [manual, loaded] : object_keys.at(type).manual) {
    if (loaded == key) return member(object, manual);
  }
  return {};
}

Node section(Node root, std::string_view name) {
  for (const Node level : {root, root["scene"]}) {
    if (const Node node = member(level, name)) return node;
    if (const Node node = member(level, "geometries"); node && name == "geometry") return node;
  }
  return {};
}

Vec3 read_vec3(Node node, const ValueReader& values, Vec3 fallback) {
  std::array<double, 3> numbers{};
  return values.numbers(node, numbers) ? Vec3{{numbers[0], numbers[1]}, numbers[2]} : fallback;
}

void check_sections(Node root, const ValueReader& values) { check_level(values.map(root), values); }

void check_material(Node material, const ValueReader& values) {
  check_keys(material, material_keys, values);
  if (const Node type = member(material, "type")) {
    check_word(values.text(type), type.location(), material_types, values.reporter());
  }
}

std::string_view check_object(Node object, const ValueReader& values) {
  const Node node = member(object, "type");
  const std::string word = values.text(node);
  const auto keys =
      object_keys.find(check_word(word, node.location(), object_types, values.reporter()));
  if (keys == object_keys.end()) return {};
  check_keys(object, keys->second, values);
  return keys->first;
}

}  // namespace fx2dio::rayon
