#include <algorithm>

#include "annotations/codec.hpp"
#include "annotations/compare.hpp"
#include "annotations/restoration.hpp"
#include "geometry/density.hpp"
#include "geometry/mass.hpp"
#include "scene/disjoint_sets.hpp"
#include "scene/edit.hpp"

namespace fx2dio::annotations {
namespace {

constexpr Groups mass_groups{Group::mass, Group::center, Group::inertia};
/// What a body takes from whichever of its parts was edited.
constexpr Groups shared_groups{Group::type, Group::gravity, Group::damping, Group::bullet,
                               Group::sleep};

/// Rebuilds one source body, with any that were fused with it.
class BodyRestorer {
 public:
  BodyRestorer(Restoration& state, Kin<Wholes>& kin)
      : state_(state), kin_(kin), indexes_(kin.source.size(), no_index) {
    choose_parts();
    place();
  }

  const std::vector<Part>& parts() const { return parts_; }
  const Pose& frame_in_file() const { return frame_in_file_; }
  bool is_copy() const { return kin_.is_copy; }
  std::size_t size() const { return kin_.source.size(); }
  int source_of(std::size_t whole) const { return tag_of(whole).lineage.source; }
  int& index_of(std::size_t whole) { return indexes_[whole]; }

  /// Call once the parts are in the body's frame and the indexes are set.
  void finish() {
    edits_ |= restore_colliders(state_, kin_, parts_);
    edits_ |= restore_look(state_, kin_, parts_, indexes_[0]);
    adopt_motion();
    adopt_mass();
    const Groups own = mark(holder()).edits.within({Group::name, Group::properties});
    adopt(kin_.source[0], native(holder()), own);
    edits_ |= own;

    std::vector<Restored> became;
    for (std::size_t i = 0; i < size(); ++i) {
      Body& body = state_.bodies[indexes_[i]] = std::move(kin_.source[i]);
      body.location = native(holder()).location;
      for (Collider& collider : body.colliders) collider.location = body.location;
      state_.moved[indexes_[i]] = edits_.has(Group::pose);
      became.push_back({source_of(i), indexes_[i]});
    }
    for (const Part& part : parts_) state_.bodies_of_native[part.index] = became;
    state_.report_edits("body", state_.bodies[indexes_[0]], kin_.index(), edits_, kin_.is_copy);
    restore_inner_joints();
  }

 private:
  int holder() const { return kin_.members[Family::body].front(); }
  Mark& mark(int body) const { return state_.mark(Family::body, body); }
  const Body& native(int body) const { return state_.native.bodies[body]; }
  const Tag& tag_of(std::size_t whole) const {
    return whole == 0 ? *kin_.holder : kin_.holder->bodies[whole - 1];
  }

  /// Which of the family's bodies its unedited joints still hold to the holder.
  std::vector<bool> still_joined() const {
    std::vector<int> sorted = kin_.members[Family::body];
    std::ranges::sort(sorted);
    const auto place_of = [&](int body) {
      return static_cast<int>(std::ranges::lower_bound(sorted, body) - sorted.begin());
    };
    DisjointSets sets(sorted.size());
    bool intact = kin_.missing.joints == 0;
    for (const int index : kin_.members[Family::joint]) {
      const Joint& joint = state_.native.joints[index];
      if (!state_.mark(Family::joint, index).edits.without({Group::name}).empty()) {
        intact = false;
      } else if (std::ranges::binary_search(sorted, joint.body_a) &&
                 std::ranges::binary_search(sorted, joint.body_b)) {
        sets.join(place_of(joint.body_a), place_of(joint.body_b));
      }
    }
    std::vector<bool> joined;
    for (const int body : kin_.members[Family::body]) {
      joined.push_back(intact || sets.leader(place_of(body)) == sets.leader(place_of(holder())));
    }
    return joined;
  }

  /// A piece that was cut loose, or that alone was made to move, is a body of its own from now on.
  void choose_parts() {
    const std::vector<int>& members = kin_.members[Family::body];
    const auto is_retyped = [&](int body) { return mark(body).edits.has(Group::type); };
    const bool is_loose = kin_.holder->others.joints == 0 && kin_.missing.joints == 0;
    const bool splits = is_loose && !std::ranges::all_of(members, is_retyped);
    const std::vector<bool> joined = still_joined();
    for (std::size_t i = 0; i < members.size(); ++i) {
      const int body = members[i];
      if (!joined[i] || (splits && is_retyped(body))) continue;
      parts_.push_back({body});
      mark(body).fate = Mark::Fate::used;
    }
    for (const int index : kin_.members[Family::joint]) {
      const Joint& joint = state_.native.joints[index];
      const bool inner = mark(joint.body_a).fate == Mark::Fate::used &&
                         mark(joint.body_b).fate == Mark::Fate::used;
      if (inner) state_.mark(Family::joint, index).fate = Mark::Fate::used;
    }
  }

  /// The body stays with a part that was not moved, and else goes where its first part went.
  void place() {
    const auto is_moved = [&](const Part& part) { return mark(part.index).edits.has(Group::pose); };
    const auto frame_of = [&](const Part& part) { return mark(part.index).tag->frame; };
    const auto still = std::ranges::find_if_not(parts_, is_moved);
    const Part& guide = still != parts_.end() ? *still : parts_.front();
    const Pose guided = frame_holding(native(guide.index).pose, frame_of(guide));
    frame_in_file_ = to_world(guided, kin_.holder->shift);
    if (mark(holder()).edits.has(Group::pose)) {
      kin_.source[0].pose = guided;
      for (std::size_t i = 1; i < size(); ++i) {
        kin_.source[i].pose = frame_holding(native(holder()).pose, tag_of(i).frame);
      }
    }
    for (Part& part : parts_) {
      if (!is_moved(part)) continue;
      edits_ |= {Group::pose};
      const Pose now = to_local(frame_in_file_, native(part.index).pose);
      const Pose then = to_local(kin_.holder->shift, frame_of(part));
      if (differ(now, then)) part.motion = frame_holding(now, then);
    }
  }

  void adopt_motion() {
    for (const Part& part : parts_) {
      const Body& from = native(part.index);
      const Groups edits = mark(part.index).edits;
      for (Body& whole : kin_.source) {
        adopt(whole, from, edits.within(shared_groups));
        if (!edits.has(Group::velocity)) continue;
        whole.velocity =
            &whole == kin_.source.data() ? from.velocity : velocity_at(from, whole.pose.position);
        whole.angular_velocity = from.angular_velocity;
      }
      edits_ |= edits.within(shared_groups);
      edits_ |= edits.within({Group::velocity});
    }
  }

  void adopt_mass() {
    Groups edits;
    MassProperties total;
    for (const Part& part : parts_) {
      edits |= mark(part.index).edits.within(mass_groups);
      total = combined(total, native(part.index).mass);
    }
    const bool complete = std::ssize(parts_) == kin_.holder->others.bodies + 1;
    const bool rearranged =
        std::ranges::any_of(parts_, [](const Part& part) { return part.motion.has_value(); });
    if (kin_.holder->others.joints > 0 && total.mass > 0) {
      if (complete && edits.empty()) {
        // The parts lack what links took from them, and moving one does not lose that.
        const double mass = kin_.source[0].mass.mass;
        total = {mass, total.center, total.inertia * mass / total.mass};
        if (rearranged) edits = {Group::center, Group::inertia};
      } else {
        edits = mass_groups;
      }
    }
    if (edits.empty()) return;
    edits_ |= edits;
    if (size() > 1) return share_mass(total, edits);

    Body& body = kin_.source[0];
    Body from{.mass = parts_.size() > 1 ? total : native(parts_[0].index).mass};
    from.fixed_rotation = native(parts_[0].index).fixed_rotation;
    adopt(body, from, edits);
    if (edits.has(Group::mass)) match_density_to_mass(body);
  }

  /// Fused bodies keep their proportions, and share the inertia that their spread leaves over.
  void share_mass(const MassProperties& total, Groups edits) {
    const auto scale_to = [&](double MassProperties::*value, double sum) {
      double before = 0;
      for (const Body& whole : kin_.source) before += whole.mass.*value;
      for (Body& whole : kin_.source) {
        whole.mass.*value =
            before > 0 ? sum * whole.mass.*value / before : sum / std::ssize(indexes_);
      }
    };
    scale_to(&MassProperties::mass, total.mass);
    if (!edits.has(Group::inertia)) return;
    double left_over = total.inertia;
    for (const Body& whole : kin_.source) {
      left_over -= whole.mass.mass *
                   square(distance(world_center(whole), to_world(frame_in_file_, total.center)));
    }
    if (left_over > 0) scale_to(&MassProperties::inertia, left_over);
  }

  void restore_inner_joints() {
    for (const Tag& guest : kin_.holder->joints) {
      Joint joint;
      const bool sound = decode(guest.source.node, joint);
      joint.body_a = state_.body_for(parts_[0].index, joint.body_a);
      joint.body_b = state_.body_for(parts_[0].index, joint.body_b);
      joint.location = native(holder()).location;
      if (sound && joint.body_a != no_index && joint.body_b != no_index) {
        state_.joints.push_back({std::move(joint), kin_.is_copy ? no_index : guest.lineage.source});
      } else {
        state_.report_damaged_guest(native(holder()));
      }
    }
  }

  Restoration& state_;
  Kin<Wholes>& kin_;
  std::vector<Part> parts_;
  Pose frame_in_file_;        // the source body's, which the conversion may have moved
  std::vector<int> indexes_;  // in the result, of each whole
  Groups edits_;
};

/// Makes room for the source's bodies in its order, and then for the copies.
void number_bodies(Restoration& state, std::vector<BodyRestorer>& restorers) {
  std::vector<int*> originals(state.evidence.header.count.bodies);
  std::vector<int*> copies;
  for (BodyRestorer& restorer : restorers) {
    for (std::size_t i = 0; i < restorer.size(); ++i) {
      int*& original = originals[restorer.source_of(i)];
      const bool is_first = !restorer.is_copy() && original == nullptr;
      (is_first ? original : copies.emplace_back()) = &restorer.index_of(i);
    }
  }
  std::vector<const Tag*> lodged(originals.size());
  for (const Tag& guest : state.evidence.header.scene.bodies) lodged[guest.lineage.source] = &guest;

  const auto add = [&](Body body) {
    state.bodies.push_back(std::move(body));
    return static_cast<int>(state.bodies.size()) - 1;
  };
  state.body_of_source.assign(originals.size(), no_index);
  for (std::size_t i = 0; i < originals.size(); ++i) {
    if (originals[i] != nullptr) {
      state.body_of_source[i] = *originals[i] = add({});
    } else if (auto body = lodged[i] != nullptr ? lodged_body(*lodged[i]) : std::nullopt) {
      state.body_of_source[i] = add(std::move(*body));
    } else if (lodged[i] != nullptr) {
      state.report_damaged_guest(state.native);
    }
  }
  for (int* index : copies) *index = add({});
  state.moved.resize(state.bodies.size());
}

}  // namespace

void restore_bodies(Restoration& state) {
  std::vector<Pose> frames;
  frames.reserve(state.native.bodies.size());
  for (const Body& body : state.native.bodies) frames.push_back(body.pose);

  std::vector<BodyRestorer> restorers;
  restorers.reserve(state.evidence.bodies.size());
  for (Kin<Wholes>& kin : state.evidence.bodies) {
    const BodyRestorer& restorer = restorers.emplace_back(state, kin);
    for (const Part& part : restorer.parts()) frames[part.index] = restorer.frame_in_file();
  }
  reframe_bodies(state.native, frames);

  state.bodies_of_native.resize(frames.size());
  number_bodies(state, restorers);
  for (BodyRestorer& restorer : restorers) restorer.finish();
}

}  // namespace fx2dio::annotations
