#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fx2dio/diagnostic.hpp"
#include "fx2dio/world.hpp"

namespace fx2dio {

/// What a script does to one body or joint. Step 0 is the one that leads from the start.
struct Input {
  int step = 0;
  int steps = 1;  ///< how many steps in a row it is repeated for
  int body = no_index;
  Vec2 force;                  ///< N
  double torque = 0;           ///< N m
  Vec2 impulse;                ///< N s
  double angular_impulse = 0;  ///< N m s
  int joint = no_index;
  double target = 0;  ///< see `World::set_motor_target`
};

/// Plays inputs into one world.
class InputScript {
 public:
  explicit InputScript(std::vector<Input> inputs = {});

  /// Applies what is due in the world's next step. Call it before each step.
  void apply(World& world);

 private:
  std::vector<Input> inputs_;  // by first step
  std::size_t started_ = 0;
  std::vector<Input> running_;
};

struct LoadedInputs {
  std::optional<std::vector<Input>> inputs;  ///< absent when there are errors
  bool unreadable = false;
  Diagnostics diagnostics;
};

/// Reads a JSON or YAML script whose names are those of `scene`. The path "-" is standard input.
LoadedInputs load_inputs(const std::filesystem::path& path, const Scene& scene);

}  // namespace fx2dio
