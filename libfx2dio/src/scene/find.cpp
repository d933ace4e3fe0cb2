#include "scene/find.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "text/suggest.hpp"

namespace fx2dio {

std::vector<int> find_bodies(const Scene& scene, std::string_view word) {
  std::vector<int> found;
  for (int i = 0; i < std::ssize(scene.bodies); ++i) {
    if (scene.bodies[i].name == word) found.push_back(i);
  }
  if (!found.empty()) return found;

  if (word.starts_with('#')) word.remove_prefix(1);
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), index);
  if (error == std::errc() && end == word.data() + word.size() && index < scene.bodies.size()) {
    found.push_back(static_cast<int>(index));
  }
  return found;
}

std::string no_such_body(const Scene& scene, std::string_view word) {
  std::set<std::string_view> distinct;
  for (const Body& body : scene.bodies) distinct.insert(body.name);
  const std::vector<std::string_view> names(distinct.begin(), distinct.end());
  return fmt::format("no body is named \"{}\"{}", word, did_you_mean(word, names));
}

}  // namespace fx2dio
