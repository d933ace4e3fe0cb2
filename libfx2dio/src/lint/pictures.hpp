#pragma once

#include <map>
#include <string>

#include "lint/rule_set.hpp"

namespace fx2dio::linting {

/// Looks for each of a scene's pictures once.
class Pictures {
 public:
  explicit Pictures(const Context& context) : context_(context) {}

  bool exists(const std::string& path) { return state_of(path) == State::present; }
  /// Reports a missing picture, at the first object that shows it.
  void require(const std::string& path, Subject user);

 private:
  enum class State { present, missing, reported };

  State& state_of(const std::string& path);

  const Context& context_;
  std::map<std::string, State> states_;
};

}  // namespace fx2dio::linting
