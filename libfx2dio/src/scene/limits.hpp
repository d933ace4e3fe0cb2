#pragma once

#include <cstddef>

// Input past one of these is refused at once. docs/limits.md gives them to users.
namespace fx2dio::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t nesting_depth = 64;
inline constexpr std::size_t json_values = 4'000'000;
inline constexpr std::size_t yaml_values = 2'000'000;
/// Items within YAML brackets that stand where a key could, as in a list of lists.
inline constexpr std::size_t yaml_lookahead = 400'000;
/// Those after this many are counted but not kept.
inline constexpr std::size_t errors = 10'000;
/// Values that YAML aliases add to a document when they are written out.
inline constexpr std::size_t aliased_values = 2'000'000;
inline constexpr std::size_t prefab_depth = 16;
inline constexpr std::size_t bodies = 200'000;
inline constexpr std::size_t joints = 400'000;
inline constexpr std::size_t vertices_per_shape = 100'000;
/// Of any coordinate or size, in metres.
inline constexpr int extent = 2'000'000'000;
/// The steps in a second, or the iterations in a step, that a file may ask for.
inline constexpr int solver_setting = 10'000;
/// Of the meshes in one RayON scene, counting each use.
inline constexpr std::size_t sliced_triangles = 20'000'000;
/// Of shapes that lie near each other in a simulation. A pile has about 4 for each shape.
inline constexpr std::size_t near_pairs = 500'000;
inline constexpr std::size_t more_near_pairs_per_shape = 16;
inline constexpr int steps = 10'000'000;

}  // namespace fx2dio::limits
