#include <algorithm>

#include "annotations/codec.hpp"
#include "annotations/compare.hpp"
#include "annotations/joint_values.hpp"
#include "annotations/kept_linkages.hpp"
#include "annotations/restoration.hpp"
#include "diagnostics/codes/annotations.hpp"
#include "scene/labels.hpp"

namespace fx2dio::annotations {
namespace {

/// Fx2D joins bodies where they stand at load, whereas Box2D would pull a moved one back.
void reseat(Joint& joint, const Body& a, const Body& b) {
  const Vec2 on_b = to_local(a.pose, to_world(b.pose, joint.anchor_b));
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (std::same_as<Kind, Revolute> || std::same_as<Kind, Weld>) {
          if (!differ({on_b}, {joint.anchor_a})) return;
          joint.anchor_b = to_local(b.pose, to_world(a.pose, joint.anchor_a));
        } else if constexpr (requires { kind.axis; }) {
          const Vec2 across = perpendicular(normalized(kind.axis));
          const Vec2 slip = dot(on_b - joint.anchor_a, across) * across;
          if (differ({slip}, {})) joint.anchor_a += slip;
        } else if constexpr (std::same_as<Kind, Distance>) {
          const double span = distance(joint.anchor_a, on_b);
          if (kind.spring.frequency == 0 && differ({{span}}, {{kind.length}})) kind.length = span;
        }
      },
      joint.kind);
}

/// Rebuilds one source joint from what stood in for it.
class JointRestorer {
 public:
  JointRestorer(Restoration& state, Kin<Joint>& kin, KeptLinkages& kept)
      : state_(state), kin_(kin), kept_(kept), joint_(kin.source) {
    if (kin.holder->lineage.role == Role::original) original_ = joints().front();
    if (!links().empty()) joint_.location = state.native.bodies[links().front()].location;
    if (!joints().empty()) joint_.location = native(joints().front()).location;
    joint_.body_a = restored_end(joint_.body_a);
    joint_.body_b = restored_end(joint_.body_b);
  }

  void run() {
    if (original_ != no_index) {
      edits_ = mark(original_).edits;
      adopt(joint_, native(original_), edits_.within(joint_label_groups));
    }
    const auto is_edited = [&](int link) { return kept_.is_more_than_a_link(link); };
    const bool has_ends = joint_.body_a != no_index && joint_.body_b != no_index;
    if (!has_ends && !holds_a_plain_body()) return use_members();
    if (!has_ends || kin_.missing != Census{} || std::ranges::any_of(links(), is_edited) ||
        !std::ranges::all_of(joints(), [&](int index) { return adopt_edits(index); })) {
      return keep_parts();
    }
    use_members();
    if (state_.evidence.carrier == Carrier::fx2d &&
        (is_moved(joint_.body_a) || is_moved(joint_.body_b))) {
      reseat(joint_, state_.bodies[joint_.body_a], state_.bodies[joint_.body_b]);
    }
    state_.report_edits("joint", joint_, kin_.index(), edits_, kin_.is_copy);
    add(std::move(joint_));
  }

 private:
  const std::vector<int>& joints() const { return kin_.members[Family::joint]; }
  const std::vector<int>& links() const { return kin_.members[Family::body]; }
  Mark& mark(int joint) const { return state_.mark(Family::joint, joint); }
  const Joint& native(int joint) const { return state_.native.joints[joint]; }
  bool is_alone() const { return kin_.holder->others == Census{} && original_ != no_index; }
  bool is_moved(int body) const { return state_.moved[body]; }

  bool is_link(int body) const { return std::ranges::find(links(), body) != links().end(); }

  /// Whether one of the file's joints is attached to a body that no annotation restores.
  bool holds_a_plain_body() const {
    const auto is_plain = [&](int body) {
      return !is_link(body) && state_.mark(Family::body, body).fate == Mark::Fate::plain;
    };
    return std::ranges::any_of(joints(), [&](int index) {
      return is_plain(native(index).body_a) || is_plain(native(index).body_b);
    });
  }

  /// The body that the file's joints hold, which may be a copy.
  int restored_end(int source) const {
    for (const int index : joints()) {
      const int found = std::max(state_.body_for(native(index).body_a, source),
                                 state_.body_for(native(index).body_b, source));
      if (found != no_index) return found;
    }
    return state_.body_of_source[source];
  }

  /// Whether a body of the file has the frame of a body of the result.
  bool shares_frame(int native_body, int body) const {
    const auto& became = state_.bodies_of_native[native_body];
    return !became.empty() && became.front().index == body;
  }

  /// False when the source joint cannot say what was done to one of the file's.
  bool adopt_edits(int index) {
    const Joint& from = native(index);
    const Groups edits = mark(index).edits.without(joint_label_groups);
    edits_ |= edits;
    if (edits.has(Group::ends)) return false;
    if (!edits.without({Group::drive}).empty()) {
      const bool alike = from.kind.index() == joint_.kind.index() &&
                         shares_frame(from.body_a, joint_.body_a) &&
                         shares_frame(from.body_b, joint_.body_b);
      if (!alike || !is_alone()) return false;
      adopt_geometry(from, edits);
    }
    return !edits.has(Group::drive) || adopt_drive(from);
  }

  /// Limits count from a reference angle or from the anchors, so they bring those along.
  void adopt_geometry(const Joint& from, Groups edits) {
    adopt(joint_, from, {Group::anchors});
    if (!edits.has_any({Group::linkage, Group::limit})) return;
    const Motor* const own = motor_of(joint_.kind);
    const Motor motor = own != nullptr ? *own : Motor{};
    adopt(joint_, from, {Group::linkage});
    if (Motor* const kept = motor_of(joint_.kind)) *kept = motor;
  }

  bool adopt_drive(Joint from) {
    Motor* const motor = motor_of(joint_.kind);
    const bool slides = std::holds_alternative<Prismatic>(from.kind);
    if (motor == nullptr || slides != std::holds_alternative<Prismatic>(joint_.kind)) return false;
    if (state_.evidence.carrier == Carrier::rube) {
      const Motor* const edited = motor_of(from.kind);
      if (edited != nullptr) *motor = *edited;
      if (is_alone()) joint_.servo.reset();
      return edited != nullptr;
    }
    if (from.servo && from.servo->mode == ControlMode::velocity) {
      const bool reversed =
          shares_frame(from.body_a, joint_.body_b) || shares_frame(from.body_b, joint_.body_a);
      const double effort =
          std::min<double>(from.servo->max_effort, std::numeric_limits<float>::max());
      *motor = {true, reversed && !slides ? -from.servo->target : from.servo->target, effort};
      joint_.servo.reset();  // where the holder had none, the edit shows through in the source
      return true;
    }
    // Any other motor may be a spring or a limit of the source, and counts from the file's angles.
    if (from.servo || !is_alone()) return false;
    motor->enabled = false;
    return true;
  }

  void use_members() const {
    for (const Family kind : families) {
      for (const int member : kin_.members[kind]) state_.mark(kind, member).fate = Mark::Fate::used;
    }
  }

  /// The file's main joint stands for the source's, as it is.
  void keep_original() {
    Joint joint = native(original_);
    static_cast<Object&>(joint) = joint_;
    joint.body_a = state_.body_for(joint.body_a);
    joint.body_b = state_.body_for(joint.body_b);
    mark(original_).fate = Mark::Fate::used;
    add(std::move(joint));
  }

  void keep_parts() {
    if (kept_.keep(kin_.members) == no_index) return;
    if (is_alone()) {
      state_.report_edits("joint", joint_, kin_.index(), edits_, kin_.is_copy);
    } else {
      state_.reporter.report<codes::parts_kept>(joint_, label_of("joint", joint_, kin_.index()));
    }
    if (original_ != no_index && mark(original_).fate == Mark::Fate::plain) keep_original();
  }

  void add(Joint joint) const {
    state_.joints.push_back({std::move(joint), kin_.is_copy ? no_index : kin_.index(), original_});
  }

  Restoration& state_;
  Kin<Joint>& kin_;
  KeptLinkages& kept_;
  Joint& joint_;
  int original_ = no_index;  // among the file's joints
  Groups edits_;
};

void restore_lodged_joint(Restoration& state, const Tag& guest) {
  Joint joint;
  const auto is_body = [&](int body) {
    return body >= 0 && body < std::ssize(state.body_of_source);
  };
  if (!decode(guest.source.node, joint) || !is_body(joint.body_a) || !is_body(joint.body_b)) {
    return state.report_damaged_guest(state.native);
  }
  joint.body_a = state.body_of_source[joint.body_a];
  joint.body_b = state.body_of_source[joint.body_b];
  joint.location = state.native.location;
  if (joint.body_a == no_index || joint.body_b == no_index) return;
  state.joints.push_back({std::move(joint), guest.lineage.source});
}

}  // namespace

void restore_joints(Restoration& state) {
  KeptLinkages kept(state);
  for (Kin<Joint>& kin : state.evidence.joints) JointRestorer(state, kin, kept).run();
  for (const Members& linkage : state.evidence.headless_linkages) {
    const int first = kept.keep(linkage);
    if (first == no_index) continue;
    const Joint& joint = state.native.joints[first];
    state.reporter.report<codes::parts_kept>(joint,
                                             "the linkage of " + label_of("joint", joint, first));
  }
  kept.keep_filters();
  for (const Tag& guest : state.evidence.header.scene.joints) restore_lodged_joint(state, guest);
}

}  // namespace fx2dio::annotations
