#pragma once

#include "formats/fx2d/reading.hpp"
#include "lowering/lowering.hpp"
#include "scene/contact_rules.hpp"

// Until `order_entities`, the main entity of each source body keeps that body's index, and from
// `square_frames` to `restore_angles` every angle is 0.
namespace fx2dio::to_fx2d {

/// A source body as it was before it was split.
struct Whole {
  BodyType type;
  double angle;
  Vec2 center;  ///< of mass, world frame
  double inverse_mass;
  double inverse_inertia;
  double size;                ///< m, across its bounding box
  bool only_lines;            ///< it has no shape but edges and chains
  bool sleeps_aloft = false;  ///< it starts asleep with nothing near to wake it or hold it up
  bool settled = false;       ///< its joints are as nearly shut as the source's engine gets them
};

struct Context : Lowering {
  Context(const Scene& source, const Lowering& lowering);

  bool portable() const { return reading.format == Format::fx2d; }
  /// The source is an Fx2D scene, whose shapes and joints already mean what Fx2D makes of them.
  bool native() const { return source_rules.method == Method::xpbd; }

  template <class Candidate>
  Candidate choose(const Topic& topic, int source, Candidate rule_of_thumb) const {
    return static_cast<Candidate>(chooser.choose(topic, source, static_cast<int>(rule_of_thumb)));
  }

  const fx2d::Reading& reading;
  Rules source_rules;
  JointedPairs source_pairs;
  std::vector<Whole> wholes;
  /// So many entities are needed that none can be spent on refinements.
  bool crowded = false;
  /// Entities that the source keeps from colliding, other than by a joint that Fx2D has too.
  std::vector<std::pair<int, int>> kept_apart;
};

/// The time over which Fx2D applies a motor's effort, in s.
inline constexpr double substep = [] {
  const Rules rules = fx2d::rules_under(fx2d::readings[0]);
  return 1 / (rules.steps_per_second * rules.substeps);
}();

/// Of a polygon, in m²: twice what Fx2D accepts of a rectangle, its strictest case.
inline constexpr double least_area = 8 * fx2d::min_area;

inline constexpr double thinnest_slab = 0.0075;  // m, each side of a line

/// Marks the colliders that `replace_lines` makes, which have their skin already.
inline constexpr std::string_view line_comment = "part of a line";
inline bool is_from_line(const Collider& collider) { return collider.comment == line_comment; }

/// Whether an entity has a shape that pushes.
inline bool is_solid(const Body& entity) {
  return !entity.colliders.empty() && !entity.colliders[0].surface.sensor;
}

/// Whether a joint between entities holds them, as a slack one does not.
inline bool holds(const Joint& joint) {
  return std::holds_alternative<Revolute>(joint.kind) ||
         std::holds_alternative<Prismatic>(joint.kind);
}

/// About how many entities the scene's bodies and joints will make, with each line as one.
std::size_t entities_needed(const Scene& scene);

inline std::size_t room_left(const Scene& scene) {
  return fx2d::max_entities - std::min(fx2d::max_entities, scene.bodies.size());
}

/// For a joint of the source whose bodies still have their indexes.
void report_dropped_joint(const Scene& scene, const Joint& joint, Context& context);

void report_dropped_values(Scene& scene, Context& context);
void retire_inactive_bodies(Scene& scene, Context& context);
void cap_speeds(Scene& scene, Context& context);
void disarm_colliders(Scene& scene, Context& context);
void find_sleepers(Scene& scene, Context& context);
void square_frames(Scene& scene, Context& context);
void replace_lines(Scene& scene, Context& context);
void merge_fixtures(Scene& scene, Context& context);
void add_skin(Scene& scene, Context& context);
void mend_slivers(Scene& scene, Context& context);
void settle_start(Scene& scene, Context& context);
void split_bodies(Scene& scene, Context& context);
void build_joints(Scene& scene, Context& context);
void retrace_joints(Scene& scene, Context& context);
void emulate_damping(Scene& scene, Context& context);
void hold_sleepers(Scene& scene, Context& context);
void emulate_filters(Scene& scene, Context& context);
void quieten_terrain(Scene& scene, Context& context);
void fit_surfaces(Scene& scene, Context& context);
void show_pictures(Scene& scene, Context& context);
void scale_masses(Scene& scene, Context& context);
void restore_angles(Scene& scene, Context& context);
void place_within_walls(Scene& scene, Context& context);
void name_objects(Scene& scene, Context& context);
void order_entities(Scene& scene, Context& context);

}  // namespace fx2dio::to_fx2d
