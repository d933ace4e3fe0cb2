#pragma once

#include "formats/handler.hpp"

namespace fx2dio::reskate {

// The limits of `reskate.world.physics.create`.
inline constexpr std::size_t max_bodies = 8;
inline constexpr std::size_t max_capsules = 8;
inline constexpr Range mass_range{1, 1000};         ///< kg
inline constexpr Range inertia_range{0.01, 10000};  ///< kg m²
inline constexpr Range radius_range{0.01, 2};       ///< m
inline constexpr double max_reach = 10;             ///< m, of a capsule's end along each axis
inline constexpr double max_distance = 100'000;     ///< m, from the world's origin

/// Leaves the chosen bodies, each made of capsules about its centre of mass and principal axes.
/// A body's only property is its moments of inertia about x and y, which the IR has no field for.
void lower(Scene& scene, Lowering& lowering);
/// The plugin and its manifest.
std::vector<OutputFile> write(const Scene& scene, WriteContext& context);

}  // namespace fx2dio::reskate
