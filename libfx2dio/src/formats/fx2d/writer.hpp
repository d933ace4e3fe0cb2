#pragma once

#include <initializer_list>
#include <span>

#include "formats/fx2d/reading.hpp"
#include "formats/write_guard.hpp"
#include "fx2dio/scene.hpp"

namespace fx2dio::fx2d {

/// A change of frame leaves dust such as 1e-17 where a coordinate was 0.
inline double swept(double coordinate) {
  constexpr double dust = 1e-12;
  return std::abs(coordinate) < dust ? 0 : coordinate;
}

/// Writes block YAML in Fx2D's forms of value. Those named `unless` omit the given default.
class Writer {
 public:
  Writer(const Reading& reading, Reporter& reporter)
      : reading_(reading), guard_(reporter, "Fx2D") {}

  const Reading& reading() const { return reading_; }

  void line(std::string_view text);
  void number(std::string_view key, double value);
  void number_unless(std::string_view key, double value, double usual) {
    if (static_cast<float>(value) != static_cast<float>(usual)) number(key, value);
  }
  void flag(std::string_view key, bool value);
  void text(std::string_view key, std::string_view value);
  void numbers(std::string_view key, std::initializer_list<double> values);
  void point(std::string_view key, Vec2 value);
  void points(std::string_view key, std::span<const Vec2> values);
  /// `[x, y, angle]`, with the angle in the reading's unit.
  void pose(std::string_view key, const Pose& value);
  void paint(std::string_view key, const Paint& value);
  void annotation(const Object& object);

  void begin(std::string_view key);
  void end() { --depth_; }
  /// Opens the block of an entity or a joint.
  void begin_object(const Object& object);

  void refuse(std::string_view what) { guard_.refuse(what); }
  std::string take() { return std::move(text_); }

 private:
  void indent() { text_.append(2 * depth_, ' '); }
  void start(std::string_view key);
  void append_list(std::initializer_list<double> values);
  void append_point(Vec2 value);

  const Reading& reading_;
  WriteGuard guard_;
  std::string text_;
  std::size_t depth_ = 0;
};

/// The `pose` and `geometry` of a block.
void write_shape(Writer& out, const Body& body, const Collider& collider);
void write_shape(Writer& out, const Body& body, const Visual& visual);
void write_joint(Writer& out, const Scene& scene, const Joint& joint);

}  // namespace fx2dio::fx2d
