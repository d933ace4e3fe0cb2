// Each entity holds one Joint2D, so a joint belongs to whichever of its two bodies has room.
#include <deque>
#include <set>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/passes.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/shapes.hpp"
#include "scene/labels.hpp"

namespace fx2dio::demi {
namespace {

/// m. A rope this long never pulls, and only keeps its two bodies from colliding.
constexpr double endless = 1e6;

class Owners {
 public:
  explicit Owners(Scene& scene)
      : scene_(scene), busy_(scene.bodies.size()), placed_(scene.joints.size()) {}

  /// A body with one joint left takes it, and a joint with one free body goes there. That places
  /// all the joints of a linkage with one loop at most, and `close_loops` leaves no other.
  void place_among_dynamic_bodies() {
    joints_at_.resize(scene_.bodies.size());
    for (int i = 0; i < std::ssize(scene_.joints); ++i) {
      const Joint& joint = scene_.joints[i];
      placed_[i] = std::holds_alternative<Distance>(joint.kind);
      if (belongs_to_a(joint) && !busy_[joint.body_a]) busy_[joint.body_a] = placed_[i] = true;
      if (placed_[i] || !needs_a_moving_owner(scene_, joint)) continue;
      joints_at_[joint.body_a].insert(i);
      joints_at_[joint.body_b].insert(i);
    }
    for (int i = 0; i < std::ssize(scene_.bodies); ++i) {
      if (!joints_at_[i].empty()) pending_.push_back(i);
    }
    settle();
    for (int i = 0; i < std::ssize(scene_.bodies); ++i) {
      if (!busy_[i] && !joints_at_[i].empty()) take(*joints_at_[i].begin(), i);
      settle();
    }
  }

  /// A body that forces cannot move has as many empty stand-ins as its joints need.
  void place_the_rest(Reporter& reporter) {
    for (int i = 0; i < std::ssize(scene_.joints); ++i) {
      Joint& joint = scene_.joints[i];
      if (placed_[i] || (!belongs_to_a(joint) && give_to_either(joint))) continue;
      if (is_dynamic(scene_.bodies[joint.body_a])) reverse(joint);
      reporter.report<codes::demi_joint_emulated>(joint, joint_label(scene_, i),
                                                  "is held by an added entity");
      scene_.bodies.push_back(empty_piece_of(scene_.bodies[joint.body_a]));
      joint.body_a = static_cast<int>(busy_.size());
      busy_.push_back(true);
    }
  }

  /// Prefers the dynamic end, since the other may have many joints.
  bool give_to_either(Joint& joint) {
    const bool b_first = !busy_[joint.body_b] && !is_dynamic(scene_.bodies[joint.body_a]);
    if (busy_[joint.body_a] && busy_[joint.body_b]) return false;
    if (busy_[joint.body_a] || b_first) reverse(joint);
    busy_[joint.body_a] = true;
    return true;
  }

 private:
  /// A motor joint pulls at its second body's origin, and turned round it would pull on a lever. A
  /// link and an unmoved body always find room for theirs.
  bool belongs_to_a(const Joint& joint) const {
    const Body& a = scene_.bodies[joint.body_a];
    return std::holds_alternative<MotorJoint>(joint.kind) &&
           (a.lineage.role == Role::link || !is_dynamic(a));
  }

  void take(int index, int body) {
    Joint& joint = scene_.joints[index];
    if (joint.body_a != body) reverse(joint);
    busy_[body] = placed_[index] = true;
    for (const int end : {joint.body_a, joint.body_b}) {
      joints_at_[end].erase(index);
      pending_.push_back(end);
    }
  }

  void settle() {
    for (; !pending_.empty(); pending_.pop_front()) {
      const int body = pending_.front();
      if (!busy_[body] && joints_at_[body].size() == 1) take(*joints_at_[body].begin(), body);
      if (!busy_[body]) continue;
      for (const int index : std::exchange(joints_at_[body], {})) {
        const Joint& joint = scene_.joints[index];
        const int other = joint.body_a == body ? joint.body_b : joint.body_a;
        if (!busy_[other]) take(index, other);
      }
    }
  }

  Scene& scene_;
  std::vector<bool> busy_;
  std::vector<bool> placed_;
  std::vector<std::set<int>> joints_at_;  // of each body, those not yet placed
  std::deque<int> pending_;
};

/// Of the colliders that can meet anything, with room to swing.
Bounds solid_bounds(const Body& body) {
  Bounds bounds;
  for (const Collider& collider : body.colliders) {
    if (collider.filter.category != 0) bounds.include(bounds_of(collider.shape, body.pose));
  }
  return is_dynamic(body) ? bounds.grown(length(bounds.size())) : bounds;
}

/// Parts moving bodies from the pieces of one unmoved body.
class Parter {
 public:
  Parter(Scene& scene, std::span<const int> unmoved, const JointedPairs& jointed, Owners& owners)
      : scene_(scene), unmoved_(unmoved), jointed_(jointed), owners_(owners) {
    std::vector<Bounds> boxes;
    for (const int piece : unmoved) {
      solid_count_ += boxes.emplace_back(solid_bounds(scene.bodies[piece])).empty() ? 0 : 1;
    }
    // The first piece has the joints, and counts as near wherever it is.
    boxes[0] = boxes[0].grown(endless);
    tree_ = BoxTree(boxes);
  }

  /// Ties a slack rope to each piece that is near. Returns whether none is left free to collide.
  bool part(int moving) {
    const Bounds reach = solid_bounds(scene_.bodies[moving]);
    if (reach.empty()) return true;
    int parted = 0;
    tree_.for_each_within(reach, [&](int place) {
      if (jointed_.contains(unmoved_[place], moving)) {
        ++parted;
        return true;
      }
      Joint rope{.kind = Rope{endless}, .body_a = unmoved_[place], .body_b = moving};
      rope.lineage = {Role::filter};
      if (!owners_.give_to_either(rope)) return true;
      scene_.joints.push_back(std::move(rope));
      ++parted;
      return true;
    });
    return parted == solid_count_;
  }

 private:
  Scene& scene_;
  std::span<const int> unmoved_;
  const JointedPairs& jointed_;
  Owners& owners_;
  BoxTree tree_;
  int solid_count_ = 0;
};

}  // namespace

void assign_joints(Scene& scene, const Pieces& pieces, const Partners& partners,
                   Lowering& lowering) {
  if (scene.joints.empty() && partners.empty()) return;
  Owners owners(scene);
  owners.place_among_dynamic_bodies();
  owners.place_the_rest(lowering.reporter);

  const JointedPairs jointed(scene);
  for (const auto& [unmoved, moving] : partners) {
    Parter parter(scene, pieces[unmoved], jointed, owners);
    for (const int body : moving) {
      bool all_parted = true;
      for (const int piece : pieces[body]) all_parted = parter.part(piece) && all_parted;
      if (all_parted) continue;
      lowering.reporter.report<codes::demi_pairs_changed>(
          scene.bodies[body], fmt::format("{} can now meet parts of {}, to which it is jointed",
                                          body_label(scene, body), body_label(scene, unmoved)));
    }
  }
}

}  // namespace fx2dio::demi
