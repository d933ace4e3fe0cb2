#include "scene/face_contact.hpp"

#include "geometry/shapes.hpp"
#include "scene/motion.hpp"

namespace fx2dio {
namespace {

constexpr double flat_angle = 0.02;  // rad; a face that is tilted more touches at its corner alone
// Among this many pairs of sides, some are all but bound to be parallel.
constexpr std::size_t many_pairs = 1000;

bool has_faces(const Shape& shape, const Quirks& quirks) {
  if (std::holds_alternative<Capsule>(shape)) return !quirks.capsules_touch_once;
  return !std::holds_alternative<Circle>(shape);
}

Vec2 direction_of(const Core& core, std::size_t side) {
  const auto [from, to] = core.segment(side);
  return normalized(to - from);
}

bool have_parallel_sides(const Core& a, const Core& b) {
  if (a.segment_count() * b.segment_count() > many_pairs) return true;
  for (std::size_t i = 0; i < a.segment_count(); ++i) {
    for (std::size_t j = 0; j < b.segment_count(); ++j) {
      if (std::abs(cross(direction_of(a, i), direction_of(b, j))) < flat_angle) return true;
    }
  }
  return false;
}

}  // namespace

bool friction_doubles(const Quirks& quirks, const Body& a, const Shape& of_a, const Body& b,
                      const Shape& of_b) {
  return quirks.friction_per_point && has_faces(of_a, quirks) && has_faces(of_b, quirks) &&
         (can_turn(a) || can_turn(b) || have_parallel_sides(Core(of_a), Core(of_b)));
}

}  // namespace fx2dio
