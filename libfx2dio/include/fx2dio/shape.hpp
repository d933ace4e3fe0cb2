#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "fx2dio/math.hpp"

// Shapes are given in their body's frame, in metres.
namespace fx2dio {

struct Circle {
  Vec2 center;
  double radius = 0;

  bool operator==(const Circle&) const = default;
};

/// Everything within `radius` of the segment from `a` to `b`.
struct Capsule {
  Vec2 a;
  Vec2 b;
  double radius = 0;

  bool operator==(const Capsule&) const = default;
};

struct Polygon {
  std::vector<Vec2> vertices;  ///< convex, anticlockwise, at least 3
  double radius = 0;           ///< rounding added all round; the world's skin comes on top

  bool operator==(const Polygon&) const = default;
};

/// The points before and after a line, which smooth its joins with its neighbours.
struct Ghosts {
  std::optional<Vec2> before;
  std::optional<Vec2> after;

  bool operator==(const Ghosts&) const = default;
};

/// A segment that collides on both sides.
struct Edge {
  Vec2 a;
  Vec2 b;
  Ghosts ghosts;

  bool operator==(const Edge&) const = default;
};

/// The side of a chain, seen along its direction of travel, on which bodies are held off.
enum class Facing { both, left, right };

struct Chain {
  std::vector<Vec2> points;  ///< at least 2; a loop repeats its first point last
  Facing facing = Facing::both;
  Ghosts ghosts;

  bool is_loop() const { return points.size() > 3 && points.front() == points.back(); }
  bool operator==(const Chain&) const = default;
};

using Shape = std::variant<Circle, Capsule, Polygon, Edge, Chain>;

/// How a file placed a shape. The shape already includes it: it is kept to write the file back as
/// it was, and for `Quirks::offsets_ignore_rotation`.
struct Placement {
  Pose pose;         ///< the shape's own frame within the body's, at the start
  Vec2 vertex_mean;  ///< of a polygon as it was typed, before it was centred on `pose`

  bool operator==(const Placement&) const = default;
};

}  // namespace fx2dio
