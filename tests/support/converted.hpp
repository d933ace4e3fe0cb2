#pragma once

#include <gtest/gtest.h>

#include "fx2dio/conversion.hpp"
#include "fx2dio/world.hpp"

namespace fx2dio::testing {

/// A scene converted to Fx2D, and the written text read back as the engine would read it.
class Converted {
 public:
  /// Throws when the conversion fails.
  explicit Converted(const Scene& source, const ConvertOptions& options = {.effort = 0});

  const Scene& scene() const { return scene_; }
  const Conversion& conversion() const { return conversion_; }
  const std::string& text() const { return conversion_.files.front().text; }
  bool reports(std::string_view code) const;

  /// The main entity of a source body.
  int entity_of(int body) const;
  /// How far the source body's centre has moved, and how far it has turned, after so many steps.
  Pose motion_of(int body, int steps) const;
  /// Whether every body stays within the default tolerances of its motion in the source.
  ::testing::AssertionResult follows(double seconds = 2) const;

 private:
  int entity_named(const std::string& name) const;

  Scene source_;
  Conversion conversion_;
  Scene scene_;
};

}  // namespace fx2dio::testing
