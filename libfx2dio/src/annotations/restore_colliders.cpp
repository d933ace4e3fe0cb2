#include <algorithm>
#include <utility>

#include "annotations/compare.hpp"
#include "annotations/restoration.hpp"
#include "geometry/shapes.hpp"
#include "scene/disjoint_sets.hpp"

namespace fx2dio::annotations {
namespace {

constexpr Groups surface_groups{Group::friction, Group::restitution, Group::sensor};

/// One of the file's colliders.
struct Cover {
  const Collider* collider;
  const ColliderMark* mark;
  const Part* part;
};

/// Source colliders, and the file's that stand for them, which cannot be told apart further.
struct Cluster {
  std::vector<Cover> covers;
  Groups edits;
  /// The source's shapes no longer say what the file's do, and give way to them.
  bool broken = false;
};

struct Slot {
  Collider collider;
  std::size_t whole;
};

/// Whether the file's colliders were moved apart, or were given different surfaces.
bool is_divided(const Cluster& cluster) {
  const auto motion_of = [](const Cover& cover) { return cover.part->motion.value_or(Pose{}); };
  const Cover& first = cluster.covers.front();
  return std::ranges::any_of(cluster.covers, [&](const Cover& cover) {
    const bool lacks_edit =
        !cluster.edits.without(cover.mark->edits).within(surface_groups).empty();
    return differ(motion_of(cover), motion_of(first)) ||
           (lacks_edit && first.part != cluster.covers.back().part);
  });
}

/// R.U.B.E cannot say which side of a chain is open, so an edit there does not change it.
void keep_open_side(Shape& shape, const Shape& old_shape) {
  auto* chain = std::get_if<Chain>(&shape);
  const auto* old_chain = std::get_if<Chain>(&old_shape);
  if (chain == nullptr || old_chain == nullptr || chain->points.size() < 3) return;
  if (chain->facing == Facing::both) chain->facing = old_chain->facing;
}

class ColliderRestorer {
 public:
  ColliderRestorer(Restoration& state, Kin<Wholes>& kin)
      : state_(state), kin_(kin), slots_(take_slots(kin.source)), sets_(slots_.size()) {}

  Groups run(const std::vector<Part>& parts) {
    gather(parts);
    for (const Cluster& cluster : clusters_) {
      edits_ |= cluster.edits;
      if (cluster.broken) edits_ |= {Group::shape};
      if (!cluster.broken) adopt_edits(cluster);
    }
    for (int i = 0; i < std::ssize(slots_); ++i) emit(i);
    for (const Cover& added : added_) {
      kin_.source[0].colliders.push_back(*added.collider);
      edits_ |= {Group::shape};
    }
    return edits_;
  }

 private:
  static std::vector<Slot> take_slots(Wholes& wholes) {
    std::vector<Slot> slots;
    for (std::size_t i = 0; i < wholes.size(); ++i) {
      for (Collider& collider : wholes[i].colliders) slots.push_back({std::move(collider), i});
      wholes[i].colliders.clear();
    }
    return slots;
  }

  void gather(const std::vector<Part>& parts) {
    std::vector<Cover> covers;
    std::vector<int> held(slots_.size());
    for (const Part& part : parts) {
      const auto& marks = state_.mark(Family::body, part.index).colliders;
      for (std::size_t i = 0; i < marks.size(); ++i) {
        const Cover cover{&state_.native.bodies[part.index].colliders[i], &marks[i], &part};
        if (!marks[i].covers.empty()) {
          covers.push_back(cover);
        } else if (marks[i].edits.has(Group::shape)) {
          added_.push_back(cover);
        }
        for (const int covered : marks[i].covers) {
          ++held[covered];
          sets_.join(covered, marks[i].covers.front());
        }
      }
    }
    clusters_.resize(slots_.size());
    for (const Cover& cover : covers) {
      Cluster& cluster = clusters_[sets_.leader(cover.mark->covers.front())];
      cluster.covers.push_back(cover);
      cluster.edits |= cover.mark->edits;
    }
    const std::vector<int>& held_then = kin_.holder->held;
    for (int i = 0; i < std::ssize(slots_); ++i) {
      const bool recounted = held[i] != (held_then.empty() ? 1 : held_then[i]);
      const bool reshaped =
          clusters_[i].edits.has(Group::shape) || slots_[i].collider.shape == Shape{};
      const bool divided = !clusters_[i].covers.empty() && is_divided(clusters_[i]);
      if (recounted || reshaped || divided) clusters_[sets_.leader(i)].broken = true;
    }
  }

  void adopt_edits(const Cluster& cluster) {
    for (const Cover& cover : cluster.covers) {
      if (cover.mark->edits.empty()) continue;
      for (const int covered : cover.mark->covers) {
        adopt(slots_[covered].collider, *cover.collider, cover.mark->edits);
      }
    }
  }

  void emit(int index) {
    const Cluster& cluster = clusters_[sets_.leader(index)];
    if (cluster.broken) {
      for (const Cover& cover : clusters_[index].covers) emit_native(cover, cluster);
      return;
    }
    auto& [collider, whole] = slots_[index];
    if (!cluster.covers.empty() && cluster.covers.front().part->motion) {
      collider.shape = transformed(std::move(collider.shape), *cluster.covers.front().part->motion);
      collider.placement = {};
    }
    kin_.source[whole].colliders.push_back(std::move(collider));
  }

  /// Takes the file's shape, and keeps what only the source knew of the first that it covers.
  void emit_native(const Cover& cover, const Cluster& cluster) {
    Slot& slot = slots_[cover.mark->covers.front()];
    // A long chain is not copied for each of its pieces.
    const Shape old_shape = std::exchange(slot.collider.shape, {});
    Body& body = kin_.source[slot.whole];
    Collider collider = slot.collider;
    Groups groups = cover.mark->edits;
    groups |= cluster.edits.within(surface_groups);
    adopt(collider, *cover.collider, groups);
    collider.shape = cover.collider->shape;
    collider.placement = {};
    keep_open_side(collider.shape, old_shape);
    if (slot.whole > 0) {
      collider.shape = transformed(collider.shape, to_local(body.pose, kin_.source[0].pose));
    }
    for (Visual& visual : body.visuals) {
      if (cluster.covers.size() > 1 || visual.shape != old_shape) continue;
      visual.shape = collider.shape;
      visual.placement = {};
    }
    body.colliders.push_back(std::move(collider));
  }

  Restoration& state_;
  Kin<Wholes>& kin_;
  std::vector<Slot> slots_;  // the source's colliders, as `Collider::covers` numbers them
  DisjointSets sets_;
  std::vector<Cluster> clusters_;  // each at the index of its first slot
  std::vector<Cover> added_;
  Groups edits_;
};

}  // namespace

Groups restore_colliders(Restoration& state, Kin<Wholes>& kin, const std::vector<Part>& parts) {
  return ColliderRestorer(state, kin).run(parts);
}

}  // namespace fx2dio::annotations
