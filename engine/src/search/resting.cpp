#include "search/resting.hpp"

#include <algorithm>

#include "fx2dio/world.hpp"

namespace fx2dio::search {

std::vector<Pose> resting_poses(const Scene& scene) {
  constexpr int most_steps = 60;
  constexpr double still = 2e-5;  // m or rad, in one step
  std::vector<Pose> poses(scene.bodies.size());
  World world(scene);
  for (double moved = unlimited; moved > still && world.steps_taken() < most_steps;) {
    world.step();
    if (world.blow_up()) return {};
    moved = 0;
    for (int body = 0; body < std::ssize(poses); ++body) {
      const Pose pose = world.state(body).pose;
      moved = std::max({moved, distance(pose.position, poses[body].position),
                        std::abs(pose.angle - poses[body].angle)});
      poses[body] = pose;
    }
  }
  return poses;
}

}  // namespace fx2dio::search
