#pragma once

#include <array>
#include <cstdint>

#include "solver/float_math.hpp"

namespace fx2dio::solver {

/// Two bodies that touch. Each part is four floats, which the vector code loads as one.
struct Contact {
  /// In A's frame under the impulse method. Under xpbd, a normal in the world and no anchor.
  struct alignas(16) Face {
    Vec normal;  ///< from A to B; zero when it runs from the anchor to the first point
    Vec anchor;
  } face;
  /// In B's frame under the impulse method; in the world under xpbd.
  struct alignas(16) Points {
    Vec first;
    Vec second;
  } points;
  struct alignas(16) Extent {
    float radius_a = 0;
    float radius_b = 0;
    float count = 0;  ///< of points
    float depth = 0;  ///< xpbd only
  } extent;
  struct alignas(16) Grip {
    float static_friction = 0;
    float dynamic_friction = 0;
    float restitution = 0;
    float padding = 0;
  } grip;
  /// What each point gave in the last solve, from which the next one starts.
  struct alignas(16) Impulses {
    std::array<float, 2> normal{};
    std::array<float, 2> tangent{};
  } impulses;
  int body_a = 0;
  int body_b = 0;
  std::array<std::uint32_t, 2> features{};  ///< tell each point from one step to the next
};

/// The first contact of any list joins the ground to itself, and fills unused vector lanes.
inline constexpr int idle_contact = 0;

}  // namespace fx2dio::solver
