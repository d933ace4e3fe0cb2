#include <algorithm>

#include "diagnostics/codes/fx2d.hpp"
#include "diagnostics/codes/input.hpp"
#include "formats/fx2d/reader.hpp"
#include "formats/fx2d/shape_faults.hpp"
#include "formats/outline.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"
#include "scene/motion.hpp"

namespace fx2dio::fx2d {
namespace {

/// Reads the value of one geometry key into a shape about its own origin.
class FormReader {
 public:
  FormReader(Node form, const Reader& reader)
      : form_(form), reader_(reader), errors_(reader.reporter().error_count()) {}

  std::optional<Shape> circle() const {
    const double radius = reader_.number(form_);
    if (refused(circle_fault(radius))) return {};
    return Circle{.radius = radius};
  }

  std::optional<Shape> capsule() const {
    const auto [span, radius] = form_.is_map() ? capsule_map() : reader_.pair(form_);
    if (refused(capsule_fault(span, radius))) return {};
    const Vec2 end{span / 2, 0};
    if (radius <= min_length) return Edge{-end, end};
    return Capsule{-end, end, radius};
  }

  std::optional<Shape> rectangle(double rounding) const {
    const Vec2 size = reader_.pair(form_);
    if (refused(rectangle_fault(size))) return {};
    return Polygon{polygon_of({.size = size}).vertices, rounding};
  }

  std::optional<Shape> polygon(double rounding, Vec2& typed_mean) const {
    std::vector<Vec2> vertices = points();
    if (!failed() && is_concave(vertices)) {
      reader_.reporter().report<codes::concave_polygon>(form_.key_location());
    }
    if (refused(polygon_fault(vertices))) return {};
    typed_mean = vertex_mean(vertices);
    remove_repeated_points(vertices, /*closed=*/true, form_, reader_.reporter());
    if (signed_area(vertices) < 0) std::reverse(vertices.begin(), vertices.end());
    for (Vec2& vertex : vertices) vertex -= typed_mean;
    return Polygon{std::move(vertices), rounding};
  }

  std::optional<Shape> edge() const {
    if (refused(form_.is_sequence() && form_.size() == 2 ? "" : "needs exactly 2 points"))
      return {};
    const std::array ends{reader_.point(form_.at(0)), reader_.point(form_.at(1))};
    if (refused(line_fault(ends))) return {};
    return Edge{ends[0], ends[1]};
  }

  std::optional<Shape> chain() const {
    std::vector<Vec2> line = points();
    if (refused(line.size() < 3 ? "needs 3 points; use an edge for 2" : line_fault(line)))
      return {};
    return Chain{std::move(line), Facing::left};
  }

 private:
  bool failed() const { return reader_.reporter().error_count() > errors_; }
  /// Reports the fault, if there is one that does not follow from a wrong value.
  bool refused(std::string_view fault) const {
    if (!failed() && !fault.empty()) reject_shape(form_, fault, reader_.reporter());
    return failed();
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
  const bool is_line = form.key() == "edge" || form.key() == "chain";
  if (is_line && geometry.node()["edge"] && geometry.node()["chain"]) {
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

Pose read_offset(Fields& block, const Body& body, Reader& reader) {
  const Node node = block["pose"];
  if (node.size() > 3) {
    reader.wrong_type(node, "a list of 3 numbers");
    return {};
  }
  const Node capsule = block.node()["geometry"]["capsule"];
  Pose offset = reader.pose(node, capsule ? Reader::Angle::unavoidable : Reader::Angle::avoidable);
  const bool turns = can_turn(body);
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
  Placement placement{.pose = read_offset(block, body, reader)};
  std::optional<Shape> shape = read_geometry(block.required("geometry", label_of(block.node())),
                                             reader, placement.vertex_mean);
  if (!shape) return {};
  if (placement.pose != Pose{}) shape = transformed(std::move(*shape), placement.pose);
  return PlacedShape{std::move(*shape), placement};
}

}  // namespace fx2dio::fx2d
