#pragma once

#include <vector>

#include "fx2dio/scene.hpp"

namespace fx2dio::search {

/// Runs the scene until nothing moves, or for a second at most. Nothing if it blows up.
std::vector<Pose> resting_poses(const Scene& scene);

}  // namespace fx2dio::search
