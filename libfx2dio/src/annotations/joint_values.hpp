#pragma once

#include "fx2dio/joint.hpp"

namespace fx2dio::annotations {

/// Null for a kind of joint that has none.
inline Limit* limit_of(JointKind& kind) {
  if (auto* hinge = std::get_if<Revolute>(&kind)) return &hinge->limit;
  auto* slider = std::get_if<Prismatic>(&kind);
  return slider != nullptr ? &slider->limit : nullptr;
}

/// Null for a kind of joint that has none.
inline Motor* motor_of(JointKind& kind) {
  return std::visit(
      [](auto& held) -> Motor* {
        if constexpr (requires { held.motor; }) return &held.motor;
        return nullptr;
      },
      kind);
}

}  // namespace fx2dio::annotations
