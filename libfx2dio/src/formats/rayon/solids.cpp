#include "formats/rayon/solids.hpp"

#include <array>
#include <charconv>

#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "text/number.hpp"

namespace fx2dio::rayon {
namespace {

void open_object(std::string& out, std::string_view type, std::string_view material) {
  out.append("  - { type: ").append(type).append(", material: ").append(material);
}

void append_field(std::string& out, std::string_view key, Vec3 point) {
  out.append(", ").append(key).append(": ");
  append_vec3(out, point);
}

void append_triangle(std::string& out, std::string_view material, Vec2 a, Vec2 b, Vec2 c,
                     double z) {
  open_object(out, "triangle", material);
  append_field(out, "v0", {a, z});
  append_field(out, "v1", {b, z});
  append_field(out, "v2", {c, z});
  out += " }\n";
}

void append_prism(std::string& out, std::span<const Vec2> outline, double z,
                  std::string_view material) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
    append_rectangle(out, material, {outline[i], -z}, {side}, {{}, 2 * z});
  }
  if (as_rectangle(outline)) {
    const Vec3 u{outline[1] - outline[0]};
    const Vec3 v{outline[3] - outline[0]};
    append_rectangle(out, material, {outline[0], z}, u, v);
    append_rectangle(out, material, {outline[0], -z}, v, u);
    return;
  }
  for (std::size_t i = 1; i + 1 < outline.size(); ++i) {
    append_triangle(out, material, outline[0], outline[i], outline[i + 1], z);
    append_triangle(out, material, outline[0], outline[i + 1], outline[i], -z);
  }
}

/// Counts back from the last vertex, of which each corner has a back one and then a front one.
void append_corner(std::string& out, int corner, bool front, int corners) {
  std::array<char, 16> text{' '};
  const int index = 2 * (corner % corners - corners) + (front ? 1 : 0);
  out.append(text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), index).ptr);
}

void append_prism_mesh(std::string& out, std::span<const Vec2> outline, double half_depth) {
  const std::string z = number_text(half_depth) + '\n';
  std::string start;
  for (const Vec2 vertex : outline) {
    start = "v ";
    append_number(start, vertex.x);
    append_number(start += ' ', vertex.y);
    out.append(start).append(" -").append(z).append(start).append(" ").append(z);
  }
  const int count = static_cast<int>(outline.size());
  out += 'f';
  for (int i = 0; i < count; ++i) append_corner(out, i, true, count);
  out += "\nf";
  for (int i = count; i > 0; --i) append_corner(out, i, false, count);
  for (int i = 0; i < count; ++i) {
    out += "\nf";
    append_corner(out, i, false, count);
    append_corner(out, i + 1, false, count);
    append_corner(out, i + 1, true, count);
    append_corner(out, i, true, count);
  }
  out += '\n';
}

}  // namespace

int rgb_of(const Visual& visual) {
  const auto& color = std::get<Color>(*visual.fill);
  return color.red << 16 | color.green << 8 | color.blue;
}

Polygon faceted(const Shape& shape) {
  static const auto directions = [] {
    std::array<Vec2, 16> all;
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = rotated({1, 0}, 2 * pi * i / all.size());
    return all;
  }();
  const Core core(shape);
  std::vector<Vec2> points;
  for (const Vec2 point : core.points()) {
    for (const Vec2 direction : directions) points.push_back(point + core.radius() * direction);
  }
  return {core.points().size() == 1 ? std::move(points) : convex_hull(std::move(points))};
}

void append_vec3(std::string& out, Vec3 point) {
  // The loader fails on a number that is too small for a float.
  const auto append = [&](double value) { append_number(out, std::abs(value) < 1e-9 ? 0 : value); };
  out += '[';
  append(point.flat.x);
  out += ", ";
  append(point.flat.y);
  out += ", ";
  append(point.z);
  out += ']';
}

void append_rectangle(std::string& out, std::string_view material, Vec3 corner, Vec3 u, Vec3 v) {
  open_object(out, "rectangle", material);
  append_field(out, "corner", corner);
  append_field(out, "u", u);
  append_field(out, "v", v);
  out += " }\n";
}

std::size_t object_count(const Solid& solid) {
  const auto* polygon = std::get_if<Polygon>(&solid.shape);
  if (polygon == nullptr) return 1;
  return as_rectangle(polygon->vertices) ? 6 : 3 * polygon->vertices.size() - 4;
}

void append_objects(std::string& out, const Solid& solid, std::string_view material) {
  if (const auto* polygon = std::get_if<Polygon>(&solid.shape)) {
    return append_prism(out, polygon->vertices, solid.half_depth, material);
  }
  const auto& circle = std::get<Circle>(solid.shape);
  open_object(out, "sphere", material);
  append_field(out, "center", {circle.center});
  append_number(out += ", radius: ", circle.radius);
  out += " }\n";
}

void append_mesh(std::string& out, const Solid& solid) {
  if (const auto* polygon = std::get_if<Polygon>(&solid.shape)) {
    return append_prism_mesh(out, polygon->vertices, solid.half_depth);
  }
  append_prism_mesh(out, faceted(solid.shape).vertices, solid.half_depth);
}

}  // namespace fx2dio::rayon
