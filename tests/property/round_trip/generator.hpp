#pragma once

#include <random>

#include "fx2dio/format.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::testing {

/// Random levels that are the same for a seed on every platform.
class Generator {
 public:
  explicit Generator(unsigned seed) : bits_(seed) {}

  /// From 0 to `count` - 1.
  int index(std::size_t count) { return static_cast<int>(bits_() % count); }
  bool one_in(int times) { return index(times) == 0; }
  /// Round, as typed, about as often as not.
  double number(double least, double most);
  Vec2 point(double reach) { return {number(-reach, reach), number(-reach, reach)}; }

  /// As read from a R.U.B.E file that uses everything that the format has.
  Scene rube_level();
  /// As read from an Fx2D file of that reading.
  Scene fx2d_scene(Format reading);

 private:
  std::string word();
  void describe(Object& object);
  std::vector<Vec2> convex_outline(int most_vertices);
  std::vector<Vec2> line(int points);
  Shape rube_shape(bool may_be_line);
  Body rube_body();
  JointKind rube_joint();
  Image image(int bodies);
  Visual fx2d_shape(bool may_be_line);
  Body entity(int number);
  Joint fx2d_joint(const Scene& scene, bool has_struts);

  std::mt19937 bits_;
};

}  // namespace fx2dio::testing
