#include "formats/rayon/slice.hpp"

#include <algorithm>
#include <map>

#include "geometry/polygons.hpp"
#include "geometry/proximity.hpp"

namespace fx2dio::rayon {
namespace {

/// m. Box2D refuses a chain whose neighbouring points are within 5 mm.
constexpr double shortest_side = 0.0051;
/// m. A point this near the line between its neighbours is only the diagonal of a flat face.
constexpr double straightness = 1e-5;

using Line = std::vector<Vec2>;

/// Gives the same bits whichever way round the ends come, so that neighbouring faces join up.
Vec2 crossing(Vec3 a, Vec3 b) {
  if (std::pair(std::abs(a.z), a.z) > std::pair(std::abs(b.z), b.z)) std::swap(a, b);
  return a.flat + a.z / (a.z - b.z) * (b.flat - a.flat);
}

/// Segments, joined into lines wherever they share an end.
class Stitcher {
 public:
  void add(Vec2 a, Vec2 b) {
    if (a == b) return;
    links_[{a.x, a.y}].push_back(ends_.size());
    links_[{b.x, b.y}].push_back(ends_.size() + 1);
    ends_.insert(ends_.end(), {a, b});
  }

  std::vector<Line> lines() {
    std::vector<Line> lines;
    used_.assign(ends_.size() / 2, false);
    for (std::size_t segment = 0; segment < used_.size(); ++segment) {
      if (used_[segment]) continue;
      used_[segment] = true;
      Line& line = lines.emplace_back(Line{ends_[2 * segment], ends_[2 * segment + 1]});
      extend(line);
      std::ranges::reverse(line);
      extend(line);
    }
    return lines;
  }

 private:
  void extend(Line& line) {
    while (line.front() != line.back()) {
      std::vector<std::size_t>& here = links_[{line.back().x, line.back().y}];
      while (!here.empty() && used_[here.back() / 2]) here.pop_back();
      if (here.empty()) return;
      used_[here.back() / 2] = true;
      line.push_back(ends_[here.back() ^ 1]);
    }
  }

  std::vector<Vec2> ends_;  // two for each segment
  std::vector<bool> used_;
  std::map<std::pair<double, double>, std::vector<std::size_t>> links_;
};

bool lies_between(Vec2 before, Vec2 point, Vec2 after) {
  return distance(closest_on_segment(before, after, point), point) < straightness;
}

Line simplified(const Line& line) {
  Line kept{line.front()};
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    const bool crowded = distance(kept.back(), line[i]) < shortest_side;
    if (!crowded && !lies_between(kept.back(), line[i], line[i + 1])) kept.push_back(line[i]);
  }
  while (!kept.empty() && distance(kept.back(), line.back()) < shortest_side) kept.pop_back();
  kept.push_back(line.back());
  const bool closed = kept.size() > 4 && kept.front() == kept.back();
  if (closed && lies_between(kept[kept.size() - 2], kept[0], kept[1])) {
    kept.erase(kept.begin());
    kept.back() = kept.front();
  }
  return kept;
}

Shape shape_of(Line line) {
  Chain chain{std::move(line)};
  if (!chain.is_loop()) return chain;
  Line outline(chain.points.begin() + 1, chain.points.end());
  if (signed_area(outline) < 0) std::ranges::reverse(outline);
  if (is_strictly_convex(outline)) return Polygon{std::move(outline)};
  chain.ghosts = {chain.points[chain.points.size() - 2], chain.points[1]};
  return chain;
}

}  // namespace

std::vector<Shape> slice_sphere(Vec3 center, double radius) {
  const double squared = square(radius) - square(center.z);
  if (squared < square(shortest_side)) return {};
  return {Circle{center.flat, std::sqrt(squared)}};
}

std::vector<Shape> slice_face(std::span<const Vec3> corners) {
  Line points;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 next = corners[(i + 1) % corners.size()];
    if (corners[i].z == 0) points.push_back(corners[i].flat);
    if (corners[i].z * next.z < 0) points.push_back(crossing(corners[i], next));
  }
  if (points.size() == 2 && distance(points[0], points[1]) >= shortest_side) {
    return {Edge{points[0], points[1]}};
  }
  points = convex_hull(std::move(points));
  if (points.size() < 3) return {};
  return {Polygon{std::move(points)}};
}

std::vector<Shape> slice_mesh(const Mesh& mesh, Vec3 position, Vec3 scale) {
  const auto placed = [&](int index) {
    const Vec3 vertex = mesh.vertices[index];
    return position +
           Vec3{{vertex.flat.x * scale.flat.x, vertex.flat.y * scale.flat.y}, vertex.z * scale.z};
  };
  // A vertex in the plane counts as on one side of it: the side that leaves a mesh which ends at
  // the plane an outline there.
  const bool reaches_front = std::ranges::any_of(
      mesh.vertices, [&](Vec3 vertex) { return position.z + vertex.z * scale.z > 0; });
  const auto in_front = [&](Vec3 point) { return reaches_front ? point.z > 0 : point.z >= 0; };

  Stitcher stitcher;
  std::vector<Shape> flat_faces;
  for (const auto& [i, j, k] : mesh.triangles) {
    const std::array corners{placed(i), placed(j), placed(k)};
    std::array<Vec2, 2> ends;
    std::size_t count = 0;
    for (std::size_t side = 0; side < 3; ++side) {
      const Vec3 next = corners[(side + 1) % 3];
      if (in_front(corners[side]) != in_front(next)) ends[count++] = crossing(corners[side], next);
    }
    if (count == 2) stitcher.add(ends[0], ends[1]);
    if (corners[0].z != 0 || corners[1].z != 0 || corners[2].z != 0) continue;
    for (Shape& face : slice_face(corners)) flat_faces.push_back(std::move(face));
  }

  std::vector<Shape> shapes;
  for (const Line& line : stitcher.lines()) {
    if (Line kept = simplified(line); kept.size() >= 2) shapes.push_back(shape_of(std::move(kept)));
  }
  return shapes.empty() ? flat_faces : shapes;
}

}  // namespace fx2dio::rayon
