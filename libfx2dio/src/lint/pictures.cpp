#include "lint/pictures.hpp"

#include "diagnostics/codes/lint.hpp"

namespace fx2dio::linting {

Pictures::State& Pictures::state_of(const std::string& path) {
  const auto [entry, fresh] = states_.try_emplace(path, State::missing);
  std::error_code unreachable;
  if (fresh && std::filesystem::is_regular_file(context_.scene.asset_folder / path, unreachable)) {
    entry->second = State::present;
  }
  return entry->second;
}

void Pictures::require(const std::string& path, Subject user) {
  State& state = state_of(path);
  if (state != State::missing || path.empty()) return;
  state = State::reported;
  context_.findings.report<codes::missing_texture>(
      user, (context_.scene.asset_folder / path).lexically_normal().string());
}

}  // namespace fx2dio::linting
