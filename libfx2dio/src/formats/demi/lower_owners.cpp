// Each entity holds one Joint2D, so a joint belongs to whichever of its two bodies has room.
#include <deque>
#include <set>

#include "diagnostics/codes/demi.hpp"
#include "formats/demi/passes.hpp"
#include "geometry/shapes.hpp"
#include "scene/contact_rules.hpp"
#include "scene/edit.hpp"
#include "scene/labels.hpp"

namespace fx2dio::demi {
namespace {

/// m. A rope this long never pulls, and only keeps its two bodies from colliding.
constexpr double endless = 1e6;

bool is_dynamic(const Body& body) { return body.type == BodyType::dynamic; }

class Owners {
 public:
  explicit Owners(Scene& scene)
      : scene_(scene), busy_(scene.bodies.size()), placed_(scene.joints.size()) {}

  /// A body with one joint left takes it, and a joint with one free body goes there. That places
  /// all the joints of a linkage with one loop at most, which is all that can be placed.
  void place_among_dynamic_bodies() {
    joints_at_.resize(scene_.bodies.size());
    for (int i = 0; i < std::ssize(scene_.joints); ++i) {
      const Joint& joint = scene_.joints[i];
      placed_[i] = std::holds_alternative<Distance>(joint.kind);
      if (placed_[i] || has_unmoved_end(joint)) continue;
      joints_at_[joint.body_a].insert(i);
      joints_at_[joint.body_b].insert(i);
    }
    for (int i = 0; i < std::ssize(scene_.bodies); ++i) pending_.push_back(i);
    settle();
    for (int i = 0; i < std::ssize(scene_.bodies); ++i) {
      if (!busy_[i] && !joints_at_[i].empty()) take(*joints_at_[i].begin(), i);
      settle();
    }
  }

  /// A body that forces cannot move has as many empty stand-ins as its joints need.
  void place_the_rest(Reporter& reporter) {
    std::vector<bool> doomed(scene_.joints.size());
    for (int i = 0; i < std::ssize(scene_.joints); ++i) {
      Joint& joint = scene_.joints[i];
      if (placed_[i] || give_to_either(joint)) continue;
      doomed[i] = !has_unmoved_end(joint);
      if (doomed[i]) {
        reporter.report<codes::demi_joint_changed>(
            joint, joint_label(scene_, i),
            "is left out: it closes a second loop, and both its entities hold a joint already");
        continue;
      }
      if (is_dynamic(scene_.bodies[joint.body_a])) reverse(joint);
      reporter.report<codes::demi_joint_emulated>(joint, joint_label(scene_, i),
                                                  "is held by an added entity");
      scene_.bodies.push_back(empty_piece_of(scene_.bodies[joint.body_a]));
      joint.body_a = static_cast<int>(busy_.size());
      busy_.push_back(true);
    }
    remove_joints(scene_, std::move(doomed));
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
  bool has_unmoved_end(const Joint& joint) const {
    return !is_dynamic(scene_.bodies[joint.body_a]) || !is_dynamic(scene_.bodies[joint.body_b]);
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

/// Parts a dynamic body from the pieces of an unmoved one that it touches at the start. Returns
/// whether any pair of pieces is left free to collide.
bool part_with_ropes(Scene& scene, std::span<const int> unmoved, std::span<const int> moving,
                     const JointedPairs& jointed, std::span<const Bounds> bounds, Owners& owners) {
  bool any_left = false;
  for (const int a : unmoved) {
    for (const int b : moving) {
      if (bounds[a].empty() || bounds[b].empty() || jointed.contains(a, b)) continue;
      Joint rope{.kind = Rope{endless}, .body_a = a, .body_b = b};
      rope.lineage = {Role::filter};
      if (bounds[a].overlaps(bounds[b]) && owners.give_to_either(rope)) {
        scene.joints.push_back(std::move(rope));
      } else {
        any_left = true;
      }
    }
  }
  return any_left;
}

/// Of the colliders that can meet anything, with room to swing.
std::vector<Bounds> solid_bounds(const Scene& scene) {
  std::vector<Bounds> all;
  for (const Body& body : scene.bodies) {
    Bounds bounds;
    for (const Collider& collider : body.colliders) {
      if (collider.filter.category != 0) bounds.include(bounds_of(collider.shape, body.pose));
    }
    all.push_back(is_dynamic(body) ? bounds.grown(length(bounds.size())) : bounds);
  }
  return all;
}

}  // namespace

void assign_joints(Scene& scene, const Split& split, Lowering& lowering) {
  if (scene.joints.empty()) return;
  Owners owners(scene);
  owners.place_among_dynamic_bodies();
  owners.place_the_rest(lowering.reporter);

  const JointedPairs jointed(scene);
  const std::vector<Bounds> bounds = solid_bounds(scene);
  std::set<std::pair<int, int>> done;
  for (auto [a, b, direct] : split.apart) {
    if (is_dynamic(scene.bodies[a])) std::swap(a, b);
    if (is_dynamic(scene.bodies[a]) || !is_dynamic(scene.bodies[b])) continue;
    if (!done.emplace(a, b).second) continue;
    if (part_with_ropes(scene, split.pieces[a], split.pieces[b], jointed, bounds, owners)) {
      lowering.reporter.report<codes::demi_pairs_changed>(
          scene.bodies[b], fmt::format("{} can now meet parts of {}, to which it is jointed",
                                       body_label(scene, b), body_label(scene, a)));
    }
  }
}

}  // namespace fx2dio::demi
