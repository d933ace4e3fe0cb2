#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace fx2dio::annotations {

/// Values that an edit replaces together. Files hold these by number, so new ones go last.
enum class Group {
  name,
  pose,
  velocity,
  type,
  mass,
  center,
  inertia,
  gravity,
  damping,
  bullet,
  sleep,
  properties,
  paint,
  outline,
  shape,
  friction,
  restitution,
  sensor,
  density,
  filter,
  ends,
  anchors,
  linkage,
  limit,
  drive,
  collision,
  stepping,
  none,  ///< no target's own keys hold it, so no edit can reach it
};

/// How messages name each.
inline constexpr auto group_names = std::to_array<std::string_view>({
    "name",
    "pose",
    "velocity",
    "type",
    "mass",
    "centre of mass",
    "inertia",
    "gravity",
    "damping",
    "bullet flag",
    "sleep flags",
    "custom properties",
    "colour or picture",
    "drawn shape",
    "shape",
    "friction",
    "restitution",
    "sensor flag",
    "density",
    "filter",
    "bodies",
    "anchors",
    "joint settings",
    "limits",
    "motor",
    "collision flag",
    "step settings",
});
static_assert(group_names.size() == static_cast<std::size_t>(Group::none));

class Groups {
 public:
  constexpr Groups() = default;
  constexpr Groups(std::initializer_list<Group> groups) {
    for (const Group group : groups) bits_ |= 1U << static_cast<unsigned>(group);
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(Group group) const { return has_any({group}); }
  constexpr bool has_any(Groups other) const { return (bits_ & other.bits_) != 0; }
  constexpr Groups& operator|=(Groups other) {
    bits_ |= other.bits_;
    return *this;
  }
  constexpr Groups without(Groups other) const {
    other.bits_ = bits_ & ~other.bits_;
    return other;
  }
  constexpr Groups within(Groups other) const { return without(without(other)); }

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace fx2dio::annotations
