#pragma once

#include <array>

#include "solver/joints/coordinate.hpp"

namespace fx2dio::solver {

/// The mass that two anchors oppose to an impulse between them.
struct PinMass {
  PinMass() = default;
  /// `softness` is added to the response along each axis.
  PinMass(Vec arm_a, Vec arm_b, const Twist& mobility_a, const Twist& mobility_b,
          float softness = 0) {
    const Vec turn_a = mobility_a.angular() * arm_a;
    const Vec turn_b = mobility_b.angular() * arm_b;
    const float along_x = turn_a.y * arm_a.y + turn_b.y * arm_b.y;
    const float along_y = turn_a.x * arm_a.x + turn_b.x * arm_b.x;
    const float shared = turn_a.x * arm_a.y + turn_b.x * arm_b.y;
    // Bodies that can only turn would leave one direction with no response at all.
    constexpr float least_share = 1e-6F;
    const float linear =
        std::max(mobility_a.x() + mobility_b.x() + softness, least_share * (along_x + along_y));
    const float scale = reciprocal((linear + along_x) * (linear + along_y) - shared * shared);
    xx = scale * (linear + along_y);
    xy = scale * shared;
    yy = scale * (linear + along_x);
  }

  Vec times(Vec v) const { return {xx * v.x + xy * v.y, xy * v.x + yy * v.y}; }

  float xx = 0;
  float xy = 0;
  float yy = 0;
};

/// A joint's rigid parts. Gram-Schmidt in the metric of the masses turns any further gradient into
/// one that does not disturb them, so that solving the parts in turn solves them all at once.
class Block {
 public:
  Block(const Twist& mobility_a, const Twist& mobility_b)
      : mobility_a_(mobility_a), mobility_b_(mobility_b) {}

  void hold_pin(Vec arm_a, Vec arm_b, const PinMass& mass) {
    pinned_ = true;
    arm_a_ = arm_a;
    arm_b_ = arm_b;
    pin_mass_ = mass;
  }
  /// Takes a gradient that `free` has been through. No joint has more than a block can hold.
  void hold(const Gradient& gradient, float mass) {
    if (count_ < held_.size()) held_[count_++] = {gradient.a.lanes, gradient.b.lanes, mass};
  }

  float response(const Gradient& gradient) const {
    return gradient.response(gradient, mobility_a_, mobility_b_);
  }

  /// Returns the response along what is left; zero when the rigid parts leave nothing.
  float free(Gradient& gradient) const {
    const float whole = response(gradient);
    if (pinned_) {
      const Vec push = pin_mass_.times(velocity_at(mobility_b_ * gradient.b, arm_b_) -
                                       velocity_at(mobility_a_ * gradient.a, arm_a_));
      gradient.a += push_at(arm_a_, push);
      gradient.b -= push_at(arm_b_, push);
    }
    for (std::size_t i = 0; i < count_; ++i) {
      const Gradient held{held_[i].a, held_[i].b};
      const float share = held_[i].mass * held.response(gradient, mobility_a_, mobility_b_);
      gradient.a -= share * held.a;
      gradient.b -= share * held.b;
    }
    constexpr float rounding_noise = 1e-9F;
    const float left = response(gradient);
    return left > rounding_noise * whole ? left : 0;
  }

 private:
  // Left unset until it is used, since a block is made for each joint in each pass.
  struct Held {
    Float4 a;
    Float4 b;
    float mass;
  };

  Twist mobility_a_;
  Twist mobility_b_;
  std::array<Held, 2> held_;
  std::size_t count_ = 0;
  bool pinned_ = false;
  Vec arm_a_;
  Vec arm_b_;
  PinMass pin_mass_;
};

}  // namespace fx2dio::solver
