#pragma once

#include <array>
#include <optional>
#include <vector>

#include "diagnostics/reporter.hpp"
#include "formats/rayon/vec3.hpp"

namespace fx2dio::rayon {

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<int, 3>> triangles;
};

/// The vertices and faces of a Wavefront OBJ file, with each face fanned into triangles as RayON
/// does. A fault is reported at `referrer`, without quoting the file.
std::optional<Mesh> parse_obj(const SourceFile& source, Subject referrer, Reporter& reporter);

}  // namespace fx2dio::rayon
