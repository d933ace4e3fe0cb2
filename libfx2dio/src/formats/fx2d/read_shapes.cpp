#include <algorithm>

#include "diagnostics/codes/fx2d.hpp"
#include "diagnostics/codes/input.hpp"
#include "formats/fx2d/reader.hpp"
#include "formats/outline.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "scene/limits.hpp"

namespace fx2dio::fx2d {
namespace {

/// Fx2D's test of convexity: the signs of the turns, in float32 and with no tolerance.
bool turns_both_ways(const std::vector<Vec2>& points) {
  const auto step = [](double from, double to) {
    return static_cast<float>(to) - static_cast<float>(from);
  };
  bool left = false;
  bool right = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 a = points[i];
    const Vec2 b = points[(i + 1) % points.size()];
    const Vec2 c = points[(i + 2) % points.size()];
    const float turn = step(a.x, b.x) * step(b.y, c.y) - step(a.y, b.y) * step(b.x, c.x);
    left |= turn > 0;
    right |= turn < 0;
  }
  return left && right;
}

/// Reads the value of one geometry key into a shape about its own origin.
class FormReader {
 public:
  FormReader(Node form, const Reader& reader)
      : form_(form), reader_(reader), errors_(reader.reporter().error_count()) {}

  std::optional<Shape> circle() const {
    const double radius = reader_.number(form_);
    if (!fits(radius, min_length)) return reject("needs a radius over 0.000001");
    return Circle{.radius = radius};
  }

  std::optional<Shape> capsule() const {
    const auto [span, radius] = form_.is_map() ? capsule_map() : reader_.pair(form_);
    if (failed() || span < 0 || radius < 0) return reject("cannot have a negative size");
    if (!fits(std::max(span, radius), min_length)) return reject("needs a length or a radius");
    const Vec2 end{span / 2, 0};
    if (!fits(radius, min_length)) return Edge{-end, end};
    return Capsule{-end, end, radius};
  }

  std::optional<Shape> rectangle(double rounding) const {
    const Vec2 size = reader_.pair(form_);
    if (size.x <= 0 || !fits(size.x * size.y / 4, min_area)) {
      return reject("needs a positive width and height, and an area over 0.000004");
    }
    return Polygon{polygon_of({.size = size}).vertices, rounding};
  }

  std::optional<Shape> polygon(double rounding, Vec2& typed_mean) const {
    std::vector<Vec2> vertices = points();
    if (failed() || vertices.size() < 3) return reject("needs 3 vertices");
    // A star turns one way only, but is no more a solid than a dented outline is.
    constexpr std::size_t smallest_star = 5;
    const double area = signed_area(vertices);
    const bool has_area = fits(std::abs(area), min_area);
    if (turns_both_ways(vertices) ||
        (has_area && vertices.size() >= smallest_star && !fills_its_hull(vertices))) {
      reader_.reporter().report<codes::concave_polygon>(form_.key_location());
      return {};
    }
    if (!has_area) return reject("needs an area over 0.000001");
    typed_mean = vertex_mean(vertices);
    remove_repeated_points(vertices, /*closed=*/true, form_, reader_.reporter());
    if (area < 0) std::reverse(vertices.begin(), vertices.end());
    for (Vec2& vertex : vertices) vertex -= typed_mean;
    return Polygon{std::move(vertices), rounding};
  }

  std::optional<Shape> edge() const {
    if (!form_.is_sequence() || form_.size() != 2) return reject("needs exactly 2 points");
    const Edge edge{reader_.point(form_.at(0)), reader_.point(form_.at(1))};
    if (!fits(distance(edge.a, edge.b), min_length)) return reject("has no length");
    return edge;
  }

  std::optional<Shape> chain() const {
    std::vector<Vec2> line = points();
    if (failed() || line.size() < 3) return reject("needs 3 points; use an edge for 2");
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (fits(distance(line[i - 1], line[i]), min_length)) continue;
      reader_.reporter().report<codes::degenerate_shape>(form_.at(i).location(), "chain",
                                                         "has this point twice in a row");
      return {};
    }
    return Chain{std::move(line), Facing::left};
  }

 private:
  bool failed() const { return reader_.reporter().error_count() > errors_; }
  bool fits(double size, double least) const {
    return !failed() && static_cast<float>(size) > static_cast<float>(least);
  }
  /// Says nothing when a value was wrong already.
  std::nullopt_t reject(std::string_view why) const {
    return failed() ? std::nullopt : reject_shape(form_, why, reader_.reporter());
  }

  Vec2 capsule_map() const {
    Fields parts(form_, reader_);
    const Vec2 size{reader_.number(parts.required("length", "a capsule")),
                    reader_.number(parts.required("radius", "a capsule"))};
    parts.finish();
    return size;
  }

  std::vector<Vec2> points() const {
    std::vector<Vec2> all;
    if (!reader_.within_limit(form_, limits::vertices_per_shape, "vertices of a shape")) return all;
    all.reserve(form_.size());
    for (const Node point : reader_.sequence(form_)) all.push_back(reader_.pair(point));
    return all;
  }

  Node form_;
  const Reader& reader_;
  std::size_t errors_;
};

Node choose_form(Fields& geometry, Reader& reader) {
  const bool chain_first = reader.reading().chain_beats_edge;
  const Node form =
      geometry.first_of({"circle", "capsule", "rectangle", "polygon",
                         chain_first ? "chain" : "edge", chain_first ? "edge" : "chain"});
  if (form.key() == "edge" && geometry.node()["chain"]) {
    reader.note_difference(Reader::Stake::layout, form.key_location(), "the shape is the edge",
                           "the chain");
  }
  // Fx2D takes an empty key for the shape too, and then fails on it.
  for (const std::string_view key : geometry.known()) {
    const Node member = geometry.node()[key];
    if (member) return member;
  }
  reader.reporter().report<codes::missing_key>(
      geometry.node().key_location(), "a geometry",
      R"(circle", "capsule", "rectangle", "polygon", "edge" or "chain)");
  return {};
}

std::optional<Shape> read_geometry(Node node, Reader& reader, Vec2& typed_mean) {
  Fields geometry(node, reader);
  if (!geometry) return {};
  const Node form = choose_form(geometry, reader);
  const Node radius = geometry["radius"];
  geometry.finish();
  if (!form) return {};

  const std::string_view kind = form.key();
  const FormReader read(form, reader);
  if (kind == "rectangle") return read.rectangle(reader.non_negative(radius));
  if (kind == "polygon") return read.polygon(reader.non_negative(radius), typed_mean);
  if (reader.number(radius) != 0) {
    reader.reporter().report<codes::ignored_key>(radius.key_location(), radius.key(), kind);
  }
  if (kind == "circle") return read.circle();
  if (kind == "capsule") return read.capsule();
  return kind == "edge" ? read.edge() : read.chain();
}

Pose read_offset(Node node, const Body& body, Reader& reader) {
  if (node.size() > 3) {
    reader.wrong_type(node, "a list of 3 numbers");
    return {};
  }
  Pose offset = reader.pose(node);
  const bool turns = inverse_inertia(body) > 0 || body.angular_velocity != 0;
  if (offset.position != Vec2{} && turns) {
    reader.note_difference(Reader::Stake::behaviour, node.location(),
                           "this offset turns with the body", "keeps its direction");
  }
  if (reader.reading().quirks.offsets_ignore_rotation) {
    offset.position = rotated(offset.position, -body.pose.angle);
  }
  return offset;
}

}  // namespace

std::optional<PlacedShape> read_shape(Fields& block, const Body& body, Reader& reader) {
  Placement placement{.pose = read_offset(block["pose"], body, reader)};
  std::optional<Shape> shape = read_geometry(block.required("geometry", label_of(block.node())),
                                             reader, placement.vertex_mean);
  if (!shape) return {};
  if (placement.pose != Pose{}) shape = transformed(std::move(*shape), placement.pose);
  return PlacedShape{std::move(*shape), placement};
}

}  // namespace fx2dio::fx2d
