#pragma once

#include <vector>

#include "fx2dio/scene.hpp"

// Changes to a scene that keep its references and its meaning whole.
namespace fx2dio {

/// Moves everything by `offset`, except the walls.
void shift_scene(Scene& scene, Vec2 offset);

/// Gives each body the frame at its index, leaving its shapes, mass, joints and images where they
/// are in the world. Placements are reset for the bodies whose frame changes.
void reframe_bodies(Scene& scene, const std::vector<Pose>& frames);

/// Also removes the gears that turn on them.
void remove_joints(Scene& scene, std::vector<bool> doomed);

/// Also removes their joints and images.
void remove_bodies(Scene& scene, const std::vector<bool>& doomed);

}  // namespace fx2dio
