#pragma once

#include <array>
#include <span>

#include "fx2dio/scene.hpp"
#include "geometry/bounds.hpp"

namespace fx2dio {

/// Any shape as points and a radius about what they span. It refers to the shape's own storage.
class Core {
 public:
  explicit Core(const Shape& shape);

  std::span<const Vec2> points() const {
    return many_.empty() ? std::span(few_).first(few_size_) : many_;
  }
  double radius() const { return radius_; }
  /// Whether the points enclose an area, as a polygon's do.
  bool filled() const { return filled_; }

  /// A circle has one segment, of no length.
  std::size_t segment_count() const {
    return filled_ ? many_.size() : std::max<std::size_t>(points().size(), 2) - 1;
  }
  std::array<Vec2, 2> segment(std::size_t index) const {
    const auto all = points();
    return {all[index], all[index + 1 < all.size() ? index + 1 : 0]};
  }

 private:
  std::span<const Vec2> many_;
  std::array<Vec2, 2> few_{};
  std::size_t few_size_ = 1;
  double radius_ = 0;
  bool filled_ = false;
};

/// An edge or a chain, which have no area.
inline bool is_line(const Shape& shape) {
  return std::holds_alternative<Edge>(shape) || std::holds_alternative<Chain>(shape);
}

/// The shape, given in `frame`, as seen from that frame's parent.
Shape transformed(Shape shape, const Pose& frame);

Bounds bounds_of(const Shape& shape, const Pose& frame = {});
/// Of its colliders and its origin, in the world.
Bounds bounds_of(const Body& body);
Bounds bounds_of(const Scene& scene);

}  // namespace fx2dio
