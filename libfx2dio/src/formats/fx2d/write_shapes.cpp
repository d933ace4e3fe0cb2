#include <algorithm>

#include "formats/fx2d/shape_faults.hpp"
#include "formats/fx2d/writer.hpp"
#include "geometry/polygons.hpp"

namespace fx2dio::fx2d {
namespace {

/// Chooses the frame that suits a shape, and writes the shape within it.
class ShapeWriter {
 public:
  /// `upright` keeps a rectangle that lies at an angle as a polygon.
  ShapeWriter(Writer& out, const Body& body, const Placement& placement, bool upright)
      : out_(out), body_(body), typed_mean_(placement.vertex_mean), upright_(upright) {
    if (out.reading().format != Format::fx2d) frame_ = placement.pose;
  }

  void operator()(const Circle& circle) {
    center_on(circle.center, circle.radius);
    begin();
    check("circle", circle_fault(circle.radius));
    out_.number("circle", circle.radius);
  }

  void operator()(const Capsule& capsule) {
    const double span = distance(capsule.a, capsule.b);
    center_on(midpoint(capsule.a, capsule.b), span + capsule.radius);
    const Vec2 along = rotated(capsule.b - capsule.a, -frame_.angle);
    if (std::abs(along.y) > float32_noise * span) frame_.angle += std::atan(along.y / along.x);
    begin();
    check("capsule", capsule_fault(span, capsule.radius));
    out_.numbers("capsule", {span, capsule.radius});
  }

  void operator()(const Polygon& polygon) {
    double reach = 0;
    for (const Vec2 vertex : polygon.vertices) reach = std::max(reach, length(vertex));
    center_on(vertex_mean(polygon.vertices), reach);
    std::vector<Vec2> vertices = local(polygon.vertices);
    const auto rectangle = typed_mean_ == Vec2{} ? as_rectangle(vertices) : std::nullopt;
    if (rectangle && (rectangle->pose.angle == 0 || !upright_)) {
      frame_.angle += rectangle->pose.angle;
      begin();
      check("rectangle", rectangle_fault(rectangle->size));
      out_.point("rectangle", rectangle->size);
    } else {
      for (Vec2& vertex : vertices) vertex += typed_mean_;
      begin();
      check("polygon", is_concave(vertices) ? "is not convex in float32" : polygon_fault(vertices));
      out_.points("polygon", vertices);
    }
    out_.number_unless("radius", polygon.radius, 0);
  }

  void operator()(const Edge& edge) { line("edge", {edge.a, edge.b}); }

  void operator()(const Chain& chain) {
    if (chain.facing != Facing::left) out_.refuse("a chain that does not face left");
    line("chain", chain.points);
  }

 private:
  static constexpr double float32_noise = 4e-7;

  void check(std::string_view shape, std::string_view fault) {
    if (!fault.empty()) out_.refuse(fmt::format("a {} that {}", shape, fault));
  }

  void center_on(Vec2 center, double size) {
    frame_.position = length(center) <= float32_noise * size ? Vec2{} : center;
  }

  std::vector<Vec2> local(std::vector<Vec2> points) const {
    for (Vec2& point : points) point = to_local(frame_, point);
    return points;
  }

  void line(std::string_view key, std::vector<Vec2> points) {
    points = local(std::move(points));
    begin();
    check(key, line_fault(points));
    out_.points(key, points);
  }

  void begin() {
    const bool along_world_axes = out_.reading().quirks.offsets_ignore_rotation;
    if (frame_ != Pose{}) {
      out_.pose("pose",
                {rotated(frame_.position, along_world_axes ? body_.pose.angle : 0), frame_.angle});
    }
    out_.begin("geometry");
  }

  Writer& out_;
  const Body& body_;
  Vec2 typed_mean_;
  bool upright_;
  Pose frame_;
};

}  // namespace

void write_shape(Writer& out, const Body& body, const Collider& collider) {
  const bool portable = out.reading().format == Format::fx2d;
  std::visit(ShapeWriter(out, body, collider.placement, portable), collider.shape);
  out.end();
}

void write_shape(Writer& out, const Body& body, const Visual& visual) {
  // The engines draw a shape without its pose, so only the manual would show it turned.
  const bool drawn_upright = out.reading().format != Format::fx2d_manual;
  std::visit(ShapeWriter(out, body, visual.placement, drawn_upright), visual.shape);
  out.end();
}

}  // namespace fx2dio::fx2d
