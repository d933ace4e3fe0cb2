#pragma once

#include <array>
#include <string_view>

#include "fx2dio/format.hpp"
#include "fx2dio/math.hpp"
#include "fx2dio/rules.hpp"

namespace fx2dio::fx2d {

/// One way to understand an Fx2D file. The reader, writer, lowering, linter and solver all take
/// the differences between Fx2D's manual and its releases from here.
struct Reading {
  Format format;
  std::string_view name;  ///< in the header comment, `# fx2d: reading=NAME`
  double angle_unit;      ///< rad in one unit of a pose's angle or a starting spin
  Vec2 default_gravity;
  bool chain_beats_edge;  ///< when a geometry block has both
  bool has_release_keys;  ///< 0.1.0's distance and rope joints and `mouse_drag`
  Quirks quirks;
};

inline constexpr Quirks manual_quirks{.lines_meet_vertices_only = true,
                                      .round_shapes_meet_boundaries_only = true,
                                      .slider_limits_twist = true,
                                      .jointed_pairs_never_collide = true};

inline constexpr Quirks release_quirks = [] {
  Quirks quirks = manual_quirks;
  quirks.friction_per_point = true;
  quirks.hinge_limits_reversed = true;
  quirks.offsets_ignore_rotation = true;
  quirks.bullets_ignored = true;
  return quirks;
}();

inline constexpr Quirks engine_quirks = [] {
  Quirks quirks = release_quirks;
  quirks.normals_follow_origins = true;
  quirks.damping_ignored = true;
  quirks.capsules_touch_once = true;
  return quirks;
}();

inline constexpr Vec2 engine_gravity{0, -9.81};

inline constexpr std::array readings{
    // Portable files avoid what the readings disagree on; what is left follows the real engine.
    Reading{Format::fx2d, "portable", 1, engine_gravity, true, false, engine_quirks},
    Reading{Format::fx2d_manual, "manual", pi / 180, {}, false, true, manual_quirks},
    Reading{Format::fx2d_engine, "engine", 1, engine_gravity, true, false, engine_quirks},
    Reading{Format::fx2d_0_1, "0.1", 1, engine_gravity, true, true, release_quirks},
};

/// Null when the format is not one of Fx2D's.
constexpr const Reading* reading_for(Format format) {
  for (const Reading& reading : readings) {
    if (reading.format == format) return &reading;
  }
  return nullptr;
}

constexpr Rules rules_under(const Reading& reading) {
  return {.method = Method::xpbd,
          .substeps = 14,
          .velocity_iterations = 4,
          .position_iterations = 1,
          .friction_mixing = Mixing::minimum,
          .bounce_threshold = 0.02,
          .skin = 0,
          .continuous = false,
          .quirks = reading.quirks};
}

// What every reading refuses or assumes.
inline constexpr std::size_t max_entities = 4096;
inline constexpr double max_mass = 1e5;         // kg
inline constexpr double min_length = 1e-6;      // m: a radius, an edge, a chain's segment
inline constexpr double min_area = 1e-6;        // m²: a polygon, or a quarter of a rectangle
inline constexpr double default_travel = 1000;  // m, each way, of a slider without limits

/// The letters that an entity's or a joint's name may hold.
constexpr bool is_name_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

}  // namespace fx2dio::fx2d
