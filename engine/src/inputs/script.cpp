#include <algorithm>

#include "fx2dio/inputs.hpp"

namespace fx2dio {

InputScript::InputScript(std::vector<Input> inputs) : inputs_(std::move(inputs)) {
  std::ranges::stable_sort(inputs_, {}, &Input::step);
}

void InputScript::apply(World& world) {
  const int now = world.steps_taken();
  while (started_ < inputs_.size() && inputs_[started_].step <= now)
    running_.push_back(inputs_[started_++]);
  std::erase_if(running_, [now](const Input& input) { return now - input.step >= input.steps; });
  for (const Input& input : running_) {
    if (input.joint != no_index) world.set_motor_target(input.joint, input.target);
    if (input.body == no_index) continue;
    world.apply_force(input.body, input.force);
    world.apply_torque(input.body, input.torque);
    world.apply_impulse(input.body, input.impulse, input.angular_impulse);
  }
}

}  // namespace fx2dio
