#include "formats/rayon/mesh.hpp"

#include <algorithm>
#include <charconv>

#include "diagnostics/codes/rayon.hpp"

namespace fx2dio::rayon {
namespace {

std::string_view take_word(std::string_view& line) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  const auto* start = std::find_if_not(line.begin(), line.end(), is_blank);
  const auto* end = std::find_if(start, line.end(), is_blank);
  line = {end, line.end()};
  return {start, end};
}

/// Reads as far as the number goes, which skips the "/uv/normal" of a face's corner.
template <class Number>
bool parse_number(std::string_view word, Number& out) {
  if (word.starts_with('+')) word.remove_prefix(1);
  return std::from_chars(word.data(), word.data() + word.size(), out).ec == std::errc();
}

bool add_vertex(std::string_view line, Mesh& mesh) {
  Vec3& vertex = mesh.vertices.emplace_back();
  return std::ranges::all_of(std::array{&vertex.flat.x, &vertex.flat.y, &vertex.z}, [&](double* x) {
    return parse_number(take_word(line), *x) && std::isfinite(static_cast<float>(*x));
  });
}

bool add_face(std::string_view line, Mesh& mesh) {
  const int count = static_cast<int>(mesh.vertices.size());
  std::array<int, 3> fan{};
  for (int corner = 0;; ++corner) {
    const std::string_view word = take_word(line);
    if (word.empty() || word.starts_with('#')) return true;
    int index = 0;
    if (!parse_number(word, index) || index == 0 || index > count || index < -count) return false;
    fan[std::min(corner, 2)] = index < 0 ? count + index : index - 1;
    if (corner < 2) continue;
    mesh.triangles.push_back(fan);
    fan[1] = fan[2];
  }
}

}  // namespace

std::optional<Mesh> parse_obj(const SourceFile& source, Subject referrer, Reporter& reporter) {
  Mesh mesh;
  std::string_view text = std::string_view(source.text()).substr(source.content_start());
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view command = take_word(line);
    if ((command == "v" && !add_vertex(line, mesh)) || (command == "f" && !add_face(line, mesh))) {
      reporter.report<codes::rayon_bad_mesh>(
          referrer, number, source.name(),
          command == "v" ? "is not a vertex of three numbers" : "uses a vertex that it lacks");
      return {};
    }
  }
  return mesh;
}

}  // namespace fx2dio::rayon
