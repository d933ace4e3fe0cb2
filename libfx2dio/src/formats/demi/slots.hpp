#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include "fx2dio/body.hpp"

// An entity has room for one collider of each type.
namespace fx2dio::demi {

/// In the order in which the engine makes their fixtures.
enum Slot : std::size_t { box_slot, circle_slot, capsule_slot, polygon_slot, edge_slot };
inline constexpr std::array<std::string_view, 5> collider_types{
    "BoxCollider2D", "CircleCollider2D", "CapsuleCollider2D", "PolygonCollider2D",
    "EdgeCollider2D"};

inline constexpr std::size_t most_polygon_points = 8;

using Slots = std::bitset<collider_types.size()>;

/// A free slot that can hold the shape. An upright box fits a polygon's too, and a circle a
/// capsule's.
std::optional<Slot> slot_for(const Shape& shape, Slots taken);

/// Whether the collider meets nothing, and so only gives mass.
inline bool is_ballast(const Collider& collider) {
  return collider.filter == Filter{.category = 0, .mask = 0};
}

/// The engine makes a capsule of a box and two whole discs, and counts their overlap twice.
MassProperties engine_mass(const Shape& shape, double density);

}  // namespace fx2dio::demi
