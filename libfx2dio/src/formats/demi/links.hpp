#pragma once

#include "fx2dio/scene.hpp"

// Links are bodies without a shape that help to stand in for a joint.
namespace fx2dio::demi {

/// Adds a link that starts at `mass.center`, in the world, and moves with `holder`. It takes its
/// mass from the holder, if that can spare it. Without inertia, it keeps its starting spin.
int add_link(Scene& scene, const Joint& joint, std::string_view purpose, int holder,
             const MassProperties& mass);

/// Adds a link without inertia at an anchor of `holder`, which is one of the joint's bodies. It is
/// heavy enough to pass a load on within one step.
int add_firm_link(Scene& scene, const Joint& joint, std::string_view purpose, int holder,
                  Vec2 anchor);

/// Moves one of the joint's ends to the origin of a firm link that is hinged there, and that does
/// not turn.
void move_to_crank(Scene& scene, const Joint& joint, int& body, Vec2& anchor);

}  // namespace fx2dio::demi
