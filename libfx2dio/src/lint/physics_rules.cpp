#include <algorithm>
#include <cmath>

#include "diagnostics/codes/lint.hpp"
#include "geometry/shapes.hpp"
#include "lint/mass_ratios.hpp"
#include "lint/outline.hpp"
#include "lint/rule_set.hpp"
#include "scene/labels.hpp"
#include "scene/overloaded.hpp"

namespace fx2dio::linting {
namespace {

/// Of the smaller body's size. A level saved while it ran has smaller gaps in every joint.
constexpr double widest_anchor_gap = 0.5;
constexpr double unseen_gap = 0.05;  // m

std::optional<Range> limits_of(const Joint& joint) {
  using Limits = std::optional<Range>;
  const auto enabled = [](const Limit& limit) {
    return limit.enabled ? Limits({limit.lower, limit.upper}) : Limits();
  };
  return std::visit(Overloaded{[&](const Revolute& kind) { return enabled(kind.limit); },
                               [&](const Prismatic& kind) { return enabled(kind.limit); },
                               [](const Distance& kind) { return kind.slack; },
                               [](const Rope& kind) {
                                 return Limits({kind.min_length, kind.max_length});
                               },
                               [](const auto&) { return Limits(); }},
                    joint.kind);
}

bool lacks_axis(const Joint& joint) {
  if (const auto* slider = std::get_if<Prismatic>(&joint.kind)) return slider->axis == Vec2{};
  const auto* wheel = std::get_if<Wheel>(&joint.kind);
  return wheel != nullptr && wheel->axis == Vec2{};
}

class PhysicsRules {
 public:
  PhysicsRules(const Context& context, const Spelling& spelling)
      : context_(context), scene_(context.scene), spelling_(spelling) {}

  void run() {
    std::vector<bool> jointed(scene_.bodies.size());
    for (std::size_t i = 0; i < scene_.joints.size(); ++i) {
      const Joint& joint = scene_.joints[i];
      check_settings(joint, i);
      check_anchors(joint, i);
      jointed[joint.body_a] = jointed[joint.body_b] = true;
    }
    report_loads(overloaded_by_joints(scene_), "is jointed to");
    // A joint that was left out for its errors might have held or parted any body.
    if (!context_.whole) return;
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i) {
      if (!jointed[i]) check_loose_body(scene_.bodies[i], i);
    }
    const Clashes clashes = clashes_in(scene_);
    report_loads(clashes.crushed, "lies under");
    for (const Clash& overlap : clashes.buried) {
      context_.findings
          .report<codes::deep_overlap>(at(scene_.bodies[overlap.body], spelling_.position),
                                       body_label(scene_, overlap.body), overlap.size,
                                       body_label(scene_, overlap.other))
          .size = overlap.size;
    }
  }

 private:
  Subject at(const Object& object, const std::vector<std::string_view>& keys) const {
    return subject_at(context_.document, object, keys);
  }

  void check_settings(const Joint& joint, int index) const {
    if (const auto limits = limits_of(joint); limits && limits->lower > limits->upper) {
      context_.findings.report<codes::inverted_limits>(
          at(joint, spelling_.limits), joint_label(scene_, index), limits->lower, limits->upper);
    }
    if (lacks_axis(joint)) {
      context_.findings.report<codes::zero_axis>(at(joint, spelling_.axis),
                                                 joint_label(scene_, index));
    }
  }

  /// The longer side of its bounds; unlimited for a body that the joint cannot shift.
  double size_of(int index) {
    sizes_.resize(scene_.bodies.size(), -1);
    if (sizes_[index] < 0) {
      const Body& body = scene_.bodies[index];
      const Vec2 size = bounds_of(body).size();
      sizes_[index] = inverse_mass(body) > 0 ? std::max(size.x, size.y) : unlimited;
    }
    return sizes_[index];
  }

  void check_anchors(const Joint& joint, int index) {
    if (!std::holds_alternative<Revolute>(joint.kind) &&
        !std::holds_alternative<Weld>(joint.kind)) {
      return;
    }
    const Body& a = scene_.bodies[joint.body_a];
    const Body& b = scene_.bodies[joint.body_b];
    const double gap = distance(to_world(a.pose, joint.anchor_a), to_world(b.pose, joint.anchor_b));
    if (gap <= unseen_gap || !a.active || !b.active) return;
    if (gap <= widest_anchor_gap * std::min(size_of(joint.body_a), size_of(joint.body_b))) return;
    context_.findings
        .report<codes::anchors_apart>(at(joint, spelling_.anchor), joint_label(scene_, index), gap)
        .size = gap;
  }

  void report_loads(const std::vector<Clash>& loads, std::string_view how) const {
    for (const Clash& load : loads) {
      context_.findings
          .report<codes::extreme_mass_ratio>(at(scene_.bodies[load.body], spelling_.mass),
                                             body_label(scene_, load.body), how,
                                             body_label(scene_, load.other), load.size)
          .size = load.size;
    }
  }

  void check_loose_body(const Body& body, int index) const {
    if (inverse_mass(body) == 0 || !body.active || body.colliders.empty()) return;
    const auto all = [&](auto test) { return std::ranges::all_of(body.colliders, test); };
    if (all([](const Collider& each) { return each.surface.sensor; })) {
      if (!body.awake || gravity_share(body) * scene_.gravity == Vec2{}) return;
      context_.findings.report<codes::falling_sensor>(at(body, spelling_.sensor),
                                                      body_label(scene_, index));
    } else if (all([](const Collider& each) { return is_line(each.shape); })) {
      context_.findings.report<codes::moving_edge>(body, body_label(scene_, index));
    }
  }

  const Context& context_;
  const Scene& scene_;
  const Spelling& spelling_;
  std::vector<double> sizes_;  // negative until it is needed
};

}  // namespace

void check_physics(const Context& context, const Spelling& spelling) {
  PhysicsRules(context, spelling).run();
}

}  // namespace fx2dio::linting
