#include "common/overwriting.hpp"

#include <fmt/core.h>

#include "io/real_path.hpp"

namespace fx2dio::tools {

void refuse_overwriting(const Arguments& arguments, std::string_view option,
                        std::initializer_list<const Scene*> scenes,
                        std::initializer_list<std::string_view> other_options) {
  const std::optional<std::string> output = arguments.text(option);
  if (!output || *output == "-") return;

  std::vector<std::filesystem::path> used = arguments.paths();
  for (const Scene* scene : scenes) {
    for (const auto& source : scene->sources) used.emplace_back(source->name());
  }
  for (const std::string_view other : other_options) {
    if (const auto path = arguments.text(other)) used.emplace_back(*path);
  }
  const std::filesystem::path target = real_path(*output);
  for (const std::filesystem::path& path : used) {
    if (real_path(path) != target) continue;
    throw UsageError(
        fmt::format("--{} would replace \"{}\", which the run uses", option, path.string()));
  }
}

}  // namespace fx2dio::tools
