#pragma once

namespace fx2dio {

enum class Method {
  impulse,  ///< Box2D's family
  xpbd,     ///< Fx2D
};

/// How a contact's value follows from its two surfaces.
enum class Mixing { geometric_mean, minimum, maximum };

/// Ways in which an engine departs from physics or from its own manual. Each is applied in one
/// place, so that it can go when the engine is mended.
struct Quirks {
  /// Each point of a contact may spend the friction of the whole, which doubles it on a face.
  bool friction_per_point = false;
  /// Except on chains, a normal that points against the line between two origins is reversed.
  bool normals_follow_origins = false;
  /// A hinge limit pushes further out of range.
  bool hinge_limits_reversed = false;
  /// A shape's offset keeps its starting direction while the body turns.
  bool offsets_ignore_rotation = false;
  bool damping_ignored = false;
  /// `Body::bullet` changes nothing.
  bool bullets_ignored = false;
  /// A capsule that lies flat touches at one point.
  bool capsules_touch_once = false;
  /// An edge or chain meets a polygon only at the polygon's vertices.
  bool lines_meet_vertices_only = false;
  /// A round shape wholly inside a polygon does not touch it.
  bool round_shapes_meet_boundaries_only = false;
  /// A slider's limit turns its parent the wrong way unless the axis joins both origins.
  bool slider_limits_twist = false;
  /// `Joint::collide_connected` changes nothing.
  bool jointed_pairs_never_collide = false;
  /// Joints are made anew in every step, so they alone never start warm.
  bool joints_start_cold = false;
  /// A motor joint pulls on its first body at the offset, and not at its origin.
  bool motor_joints_pull_at_offset = false;
  /// A sleeping body wakes when an awake one touches it, and not when any comes near.
  bool only_touch_wakes = false;

  bool operator==(const Quirks&) const = default;
};

/// How a scene's engine steps it. The defaults are Box2D's.
struct Rules {
  Method method = Method::impulse;
  double steps_per_second = 60;
  int substeps = 1;
  int velocity_iterations = 8;
  int position_iterations = 3;
  Mixing friction_mixing = Mixing::geometric_mean;
  Mixing restitution_mixing = Mixing::maximum;
  double bounce_threshold = 1;  ///< m/s; slower impacts do not bounce
  double skin = 0.01;           ///< m, around every polygon, edge and chain
  bool allow_sleep = true;
  bool warm_starting = true;
  bool continuous = true;             ///< moving bodies cannot tunnel through fixed ones
  bool stop_at_first_impact = false;  ///< Box2D's debugging aid "sub-stepping"
  bool auto_clear_forces = true;
  Quirks quirks;

  bool operator==(const Rules&) const = default;
};

double mix(Mixing mixing, double a, double b);

}  // namespace fx2dio
