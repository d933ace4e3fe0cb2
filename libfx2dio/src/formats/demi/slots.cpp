#include "formats/demi/slots.hpp"

#include "geometry/mass.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shapes.hpp"

namespace fx2dio::demi {
namespace {

bool is_upright_box(const Polygon& polygon) {
  constexpr double float32_noise = 1e-6;
  const auto rectangle = as_rectangle(polygon.vertices);
  return rectangle && std::abs(rectangle->pose.angle) < float32_noise;
}

}  // namespace

std::optional<Slot> slot_for(const Shape& shape, Slots taken) {
  Slot slot = capsule_slot;
  if (is_line(shape)) {
    slot = edge_slot;
  } else if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    slot = !taken[box_slot] && is_upright_box(*polygon) ? box_slot : polygon_slot;
  } else if (std::holds_alternative<Circle>(shape) && !taken[circle_slot]) {
    slot = circle_slot;
  }
  return taken[slot] ? std::nullopt : std::optional(slot);
}

MassProperties engine_mass(const Shape& shape, double density) {
  const auto* capsule = std::get_if<Capsule>(&shape);
  if (capsule == nullptr) return mass_of(shape, density);
  const auto& [a, b, radius] = *capsule;
  const double straight = distance(a, b);
  const double middle = density * straight * 2 * radius;
  return combined(
      combined(mass_of(Circle{a, radius}, density), mass_of(Circle{b, radius}, density)),
      {middle, midpoint(a, b), middle * (square(straight) + square(2 * radius)) / 12});
}

}  // namespace fx2dio::demi
