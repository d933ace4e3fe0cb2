#include <algorithm>
#include <cmath>

#include "diagnostics/codes/lint.hpp"
#include "geometry/proximity.hpp"
#include "geometry/shapes.hpp"
#include "lint/formats/fx2d_rules.hpp"
#include "lint/outline.hpp"
#include "scene/labels.hpp"
#include "scene/motion.hpp"

namespace fx2dio::linting {
namespace {

/// Of a shape's size: a smaller shift is not seen.
constexpr double unseen_share = 0.1;
/// Here a speed of 1 comes out as 1.025, since it is rebuilt from float32 positions.
constexpr double precise_reach = 1000;  // m

double size_of(const Shape& shape) { return length(bounds_of(shape).size()); }

class EntityRules {
 public:
  EntityRules(const Context& context, const Quirks& quirks, int index)
      : context_(context),
        quirks_(quirks),
        body_(context.scene.bodies[index]),
        index_(index),
        node_(Trail(context.document, body_.location.offset).object()) {}

  void run() const {
    check_position();
    check_fall();
    check_inertia();
    check_settings();
    if (!body_.visuals.empty()) check_visual(body_.visuals[0]);
    if (!body_.colliders.empty()) check_collider(body_.colliders[0]);
  }

 private:
  template <const Code& Row, class... Arguments>
  LintFinding& report(std::initializer_list<std::string_view> path,
                      const Arguments&... arguments) const {
    return context_.findings.report<Row>(subject_under(node_, path),
                                         body_label(context_.scene, index_), arguments...);
  }

  void check_position() const {
    const bool moves = inverse_mass(body_) > 0 || body_.velocity != Vec2{};
    if (!moves || !context_.scene.walls) return;
    const auto [x, y] = body_.pose.position;
    const Vec2 walls = *context_.scene.walls;
    const double beyond = std::max({-x, -y, x - walls.x, y - walls.y});
    if (beyond > 0) {
      report<codes::outside_walls>({"pose"}, x, y, walls.x, walls.y).size = beyond;
    } else if (std::max(x, y) > precise_reach) {
      report<codes::far_from_origin>({"pose"}, std::max(x, y)).size = std::max(x, y);
    }
  }

  void check_fall() const {
    if (!body_.ignores_forces || gravity_share(body_) * context_.scene.gravity == Vec2{}) return;
    report<codes::unstoppable_fall>({"physics", "external_forces_enabled"});
  }

  void check_inertia() const {
    if (inverse_mass(body_) == 0 || body_.mass.inertia > 0) return;
    if (node_["physics"]["inertia"] || node_["visual"]) return;
    if (!body_.colliders.empty() && !is_line(body_.colliders[0].shape)) {
      report<codes::no_inertia>({"physics"});
    }
  }

  void check_settings() const {
    if (quirks_.damping_ignored && inverse_mass(body_) > 0 && body_.linear_damping != 0) {
      report<codes::no_effect>({"physics", "vel_damping"}, "vel_damping");
    }
    // The converter keeps the flag on purpose, and has said what comes of it.
    if (quirks_.bullets_ignored && body_.bullet && context_.scene.annotation.empty()) {
      report<codes::no_effect>({"physics", "ccd"}, "ccd");
    }
  }

  void check_visual(const Visual& visual) const {
    if (visual.placement.pose != Pose{} && !std::holds_alternative<Chain>(visual.shape)) {
      report<codes::no_effect>({"visual", "pose"}, "visual.pose");
    }
    if (visual.border_thickness > 0.0 && !visual.border_color) {
      report<codes::no_effect>({"visual", "border_thickness"}, "border_thickness");
    }
    const bool takes_picture = std::holds_alternative<Circle>(visual.shape) ||
                               std::holds_alternative<Polygon>(visual.shape);
    if (visual.fill && std::holds_alternative<std::string>(*visual.fill) && !takes_picture) {
      report<codes::no_effect>({"visual", "texture"}, "texture");
    }
  }

  void check_collider(const Collider& collider) const {
    const double unseen = unseen_share * size_of(collider.shape);
    const Vec2 offset = collider.placement.pose.position;
    const Vec2 mean = collider.placement.vertex_mean;
    // A pose at the vertex mean puts the polygon back where it was typed.
    if (length(mean) > unseen && distance(mean, offset) > unseen) {
      report<codes::polygon_moved>({"collision", "geometry", "polygon"}, mean.x, mean.y).size =
          length(mean);
    }
    if (std::holds_alternative<Chain>(collider.shape)) return;
    if (quirks_.normals_follow_origins && signed_distance(collider.shape, {}) > 0.01 * unseen) {
      const bool edge = std::holds_alternative<Edge>(collider.shape) && offset == Vec2{};
      report<codes::origin_outside_shape>({"collision", edge ? "geometry" : "pose"});
    } else if (quirks_.offsets_ignore_rotation && length(offset) > unseen && can_turn(body_)) {
      report<codes::offset_not_turned>({"collision", "pose"});
    }
  }

  const Context& context_;
  const Quirks& quirks_;
  const Body& body_;
  int index_;
  Node node_;
};

}  // namespace

void check_fx2d_entities(const Context& context, const Quirks& quirks) {
  for (std::size_t i = 0; i < context.scene.bodies.size(); ++i) {
    EntityRules(context, quirks, i).run();
  }
}

}  // namespace fx2dio::linting
