#include "geometry/shapes.hpp"

namespace fx2dio {
namespace {

/// `to_world` for many points, with one sine and cosine.
class Transform {
 public:
  explicit Transform(const Pose& frame)
      : origin_(frame.position), x_axis_(rotated({1, 0}, frame.angle)) {}

  Vec2 operator()(Vec2 point) const {
    return origin_ + (point.x * x_axis_ + point.y * perpendicular(x_axis_));
  }

 private:
  Vec2 origin_;
  Vec2 x_axis_;
};

}  // namespace

Core::Core(const Shape& shape) {
  std::visit(
      [this](const auto& each) {
        if constexpr (requires { each.radius; }) radius_ = each.radius;
        if constexpr (requires { each.center; }) few_[0] = each.center;
        if constexpr (requires { each.points; }) many_ = each.points;
        if constexpr (requires { each.vertices; }) {
          many_ = each.vertices;
          filled_ = true;
        }
        if constexpr (requires { each.a; }) {
          few_ = {each.a, each.b};
          few_size_ = 2;
        }
      },
      shape);
}

Shape transformed(Shape shape, const Pose& frame) {
  const Transform transform(frame);
  const auto move = [&](Vec2& point) { point = transform(point); };
  std::visit(
      [&](auto& each) {
        if constexpr (requires { each.center; }) move(each.center);
        if constexpr (requires { each.points; }) {
          for (Vec2& point : each.points) move(point);
        }
        if constexpr (requires { each.vertices; }) {
          for (Vec2& vertex : each.vertices) move(vertex);
        }
        if constexpr (requires { each.a; }) {
          move(each.a);
          move(each.b);
        }
        if constexpr (requires { each.ghosts; }) {
          if (each.ghosts.before) move(*each.ghosts.before);
          if (each.ghosts.after) move(*each.ghosts.after);
        }
      },
      shape);
  return shape;
}

Bounds bounds_of(const Shape& shape, const Pose& frame) {
  const Core core(shape);
  const Transform transform(frame);
  Bounds bounds;
  for (const Vec2 point : core.points()) bounds.include(transform(point));
  return bounds.grown(core.radius());
}

Bounds bounds_of(const Body& body) {
  Bounds bounds;
  bounds.include(body.pose.position);
  for (const Collider& collider : body.colliders) {
    bounds.include(bounds_of(collider.shape, body.pose));
  }
  return bounds;
}

Bounds bounds_of(const Scene& scene) {
  Bounds bounds;
  for (const Body& body : scene.bodies) bounds.include(bounds_of(body));
  return bounds;
}

}  // namespace fx2dio
