#pragma once

#include "annotations/evidence.hpp"

// The steps of `restore`, in its order.
namespace fx2dio::annotations {

/// A joint or an image of the result, and where it belongs.
template <class Item>
struct Ranked {
  Item item;
  int source = no_index;  ///< its index in the source; none for a copy or a new one
  int native = no_index;  ///< its index in the file, if it has one
};

/// A source body in the result.
struct Restored {
  int source;
  int index;
};

struct Restoration {
  Evidence evidence;
  Scene& native;  ///< the file's objects, back in the source's coordinates and masses
  Reporter& reporter;

  std::vector<Body> bodies;
  std::vector<bool> moved;  ///< by an edit, for each of the source's `bodies`
  std::vector<Ranked<Joint>> joints;
  std::vector<Ranked<Image>> images;

  std::vector<int> body_of_source;
  /// What each of the file's bodies became: first the body whose frame it now has, and then any
  /// that were fused with that one, which is the order of the source.
  std::vector<std::vector<Restored>> bodies_of_native;

  Mark& mark(Family kind, int index) { return evidence.marks[kind][index]; }
  /// The body of the result that a body of the file became. One that was nothing so far is added
  /// as it is.
  int body_for(int native_body);
  /// The copy of a source body that a body of the file is part of; `no_index` when it is none.
  int body_for(int native_body, int source) const;

  /// Reports edits, and that the object is a copy. `object` has its final name.
  void report_edits(std::string_view noun, const Object& object, int index, Groups edits,
                    bool is_copy) const;
  void report_damaged_guest(const Object& host);
};

/// Everything that was edited on one of the file's bodies or on its colliders.
Groups all_edits(const Mark& body);

/// `name, pose and mass`
std::string names_of(Groups groups);

/// What a source joint takes from its holder alone.
inline constexpr Groups joint_label_groups{Group::name, Group::properties, Group::collision};

/// One of the file's bodies that is still part of a source body.
struct Part {
  int index;
  std::optional<Pose> motion;  ///< since the conversion, within the source body's frame
};

/// Gives the wholes the edits to the parts' colliders, and returns them.
Groups restore_colliders(Restoration& state, Kin<Wholes>& kin, const std::vector<Part>& parts);

/// Gives a body, which will have that index, its images and the edits to how it looks.
Groups restore_look(Restoration& state, Kin<Wholes>& kin, const std::vector<Part>& parts,
                    int index);

void restore_bodies(Restoration& state);
void restore_joints(Restoration& state);
void restore_images(Restoration& state);
/// Reports the edits to parts that gave way to a source object which has no place for them.
void report_lost_edits(Restoration& state);

/// The frame in which a body would have `pose`, given that it has it in its parent.
inline Pose frame_holding(const Pose& in_parent, const Pose& pose) {
  return to_world(in_parent, to_local(pose, Pose{}));
}

/// Whether two poses differ by more than rounding could explain, in a level of ordinary size.
inline bool differ(const Pose& a, const Pose& b) {
  constexpr double length_noise = 5e-4;  // m
  constexpr double angle_noise = 1e-4;   // rad
  return distance(a.position, b.position) > length_noise ||
         std::abs(a.angle - b.angle) > angle_noise;
}

}  // namespace fx2dio::annotations
