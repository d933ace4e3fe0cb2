#include "lowering/fx2d/linkage.hpp"

#include <algorithm>

#include "diagnostics/codes/to_fx2d.hpp"
#include "scene/labels.hpp"

namespace fx2dio::to_fx2d {
namespace {

/// Fx2D's joints give way by 1e-7 m/N, which in one substep is like this much more inverse mass.
constexpr double joint_give = 1e-7 / square(substep);

enum class Links { light, usual, heavy };
constexpr std::array<std::string_view, 3> link_weights{"light", "usual", "heavy"};
constexpr std::array<double, 3> link_shares{0.02, 0.08, 0.25};
constexpr Topic link_topic{"links", Topic::About::joint, link_weights};

bool needs_links(const Joint& joint) {
  return !std::holds_alternative<Revolute>(joint.kind) && !std::holds_alternative<Weld>(joint.kind);
}

int motors_of(const Joint& joint) {
  return std::visit(
      [](const auto& kind) {
        int count = 0;
        if constexpr (requires { kind.motor; }) count += kind.motor.enabled ? 1 : 0;
        if constexpr (requires { kind.max_torque; }) ++count;
        if constexpr (std::is_same_v<decltype(kind), const Revolute&>) count += kind.limit.enabled;
        if constexpr (std::is_same_v<decltype(kind), const Weld&>)
          count += kind.spring.frequency > 0;
        return count;
      },
      joint.kind);
}

}  // namespace

Linkage::Linkage(Scene& scene, Context& context, const Joint& source,
                 const std::vector<int>& motors_on)
    : context_(context),
      source_(source),
      motors_on_(motors_on),
      label_(joint_label(source, no_index)),
      rig_(scene, source, {Role::link, source.lineage.source}, "for " + label_),
      a_(source.body_a),
      b_(source.body_b),
      on_a_(rig_.origin(a_) + source.anchor_a),
      on_b_(rig_.origin(b_) + source.anchor_b) {
  const Links links = needs_links(source)
                          ? context.choose(link_topic, source.lineage.source, Links::usual)
                          : Links::usual;
  link_share_ = link_shares[static_cast<std::size_t>(links)];
}

void Linkage::emulated(std::string_view as) const {
  context_.reporter.report<codes::joint_emulated>(source_, label_, as);
}

void Linkage::approximated(std::string_view how) const {
  context_.reporter.report<codes::joint_approximated>(
      source_, label_, body_label(rig_.scene(), source_.body_a),
      body_label(rig_.scene(), source_.body_b), how);
}

void Linkage::dropped() const { report_dropped_joint(rig_.scene(), source_, context_); }

void Linkage::report_gap(double gap, std::string_view unit) const {
  if (std::abs(gap) < unnoticed_gap) return;
  approximated(fmt::format("starts {:.2g} {} out of line and stays so", std::abs(gap), unit));
}

Range Linkage::range_of(const Limit& limit, double start, double play) const {
  if (limit.enabled && limit.lower > limit.upper) {
    approximated("has its limits swapped, as the lower was above the upper");
  }
  const auto [lower, upper] = std::minmax(limit.lower, limit.upper);
  return limits_from(start, lower, upper, context_.native() ? 0 : play);
}

double Linkage::motor_inertia() const {
  const double inverse = std::max(motors_on_[source_.body_a], 1) * inverse_inertia(rig_.body(a_)) +
                         std::max(motors_on_[source_.body_b], 1) * inverse_inertia(rig_.body(b_));
  return inverse > 0 ? 1 / inverse : 0;
}

double Linkage::motor_mass(double link_a, double link_b) const {
  return motor_mass(on_a_, link_a, on_b_, link_b);
}

double Linkage::motor_mass(Vec2 on_a, double link_a, Vec2 on_b, double link_b) const {
  const auto yield = [&](int entity, Vec2 at, double link) {
    // A pin is solved along its error alone, so it is as weak as its weakest direction.
    const double own = yield_at(rig_.body(entity), at);
    return link > 0 ? 1 / (link + 1 / (own + joint_give)) : own;
  };
  const double inverse = yield(a_, on_a, link_a) + yield(b_, on_b, link_b);
  return inverse > 0 ? 1 / inverse : 0;
}

double Linkage::spring_mass(Vec2 axis, Vec2 on_a) const {
  const auto yield = [&](const Whole& whole, Vec2 at) {
    return whole.inverse_mass + whole.inverse_inertia * square(cross(at - whole.center, axis));
  };
  const double inverse =
      yield(context_.wholes[source_.body_a], on_a) + yield(context_.wholes[source_.body_b], on_b_);
  return inverse > 0 ? 1 / inverse : 0;
}

Stiffness Linkage::stiffness_of(const Spring& spring, double mass, double bearable) const {
  const double omega = 2 * pi * spring.frequency;
  const double k = mass * square(omega);
  // The source integrates its springs implicitly, which damps them by k times its step.
  const double damping = 2 * mass * spring.damping_ratio * omega +
                         k * (1 / context_.source_rules.steps_per_second - substep);
  return {std::min(k, 0.5 * bearable / square(substep)), std::min(damping, bearable / substep)};
}

// A D gain would kick once by the starting error, so a loaded spring gets a damper of its own.
std::vector<Servo> Linkage::spring_servos(Stiffness stiffness, double rest, double max) {
  Servo spring{.target = rest, .p = stiffness.k, .max_effort = max};
  if (std::abs(rest) > 1e-3) return {spring, speed_servo(0, stiffness.damping, max)};
  spring.d = stiffness.damping;
  return {spring};
}

double Linkage::link_mass(int entity, Vec2 at, double wanted) const {
  constexpr double most_taken = 0.35;
  const Body& body = rig_.body(entity);
  const double yield = yield_at(body, at);
  if (yield == 0) return 0;
  return std::max(link_share_ / yield, std::min(wanted, most_taken * body.mass.mass));
}

std::array<double, 2> Linkage::end_masses(Vec2 on_a, Vec2 on_b, double wanted) const {
  constexpr double most_uneven = 4;
  double a = link_mass(a_, on_a, wanted);
  double b = link_mass(b_, on_b, wanted);
  if (a == 0) a = b > 0 ? most_uneven * b : 1;
  if (b == 0) b = most_uneven * a;
  return {std::min(a, most_uneven * b), std::min(b, most_uneven * a)};
}

void Linkage::keep_colliding() {
  const auto solid = [&](int entity) { return !rig_.body(entity).colliders.empty(); };
  if (context_.source_pairs.contains(source_.body_a, source_.body_b) || !solid(a_) || !solid(b_) ||
      !filters_collide(rig_.body(a_).colliders[0].filter, rig_.body(b_).colliders[0].filter)) {
    return;
  }
  // The heavier body can better spare a stand-in.
  int& replaced = inverse_mass(rig_.body(a_)) <= inverse_mass(rig_.body(b_)) ? a_ : b_;
  const int entity = replaced;
  const Body& body = rig_.body(entity);
  if (body.type == BodyType::fixed) {
    replaced = rig_.add_anchor(body.pose.position);
    return;
  }
  constexpr double share = 0.4;
  const BodyType type = body.type;
  const double inertia = inverse_inertia(body) > 0 ? share * body.mass.inertia : 0;
  replaced =
      rig_.split_off_link("mount", entity, body.pose.position, share * body.mass.mass, inertia);
  rig_.scene().bodies[replaced].type = type;
  if (type == BodyType::dynamic) rig_.weld(entity, replaced);
}

void build_joints(Scene& scene, Context& context) {
  // The joints that `split_bodies` added are done already.
  const auto made = std::ranges::find_if(
      scene.joints, [](const Joint& joint) { return joint.lineage.role != Role::original; });
  const std::vector<Joint> sources(scene.joints.begin(), made);
  scene.joints.erase(scene.joints.begin(), made);

  std::vector<int> motors_on(context.wholes.size());
  for (const Joint& joint : sources) {
    motors_on[joint.body_a] += motors_of(joint);
    motors_on[joint.body_b] += motors_of(joint);
  }
  for (const Joint& joint : sources) {
    const std::size_t first = scene.joints.size();
    Linkage linkage(scene, context, joint, motors_on);
    std::visit([&](const auto& kind) { linkage.build(kind); }, joint.kind);
    if (scene.joints.size() == first) continue;
    // Game code will want the joint that has the motor.
    const auto added = std::span(scene.joints).subspan(first);
    const auto driven = std::ranges::find_if(added, [&](const Joint& each) {
      return each.servo && (joint.servo || each.servo->mode == ControlMode::velocity);
    });
    Joint& main = driven != added.end() ? *driven : added.back();
    const std::string comment = added.size() > 1 ? main.comment : "";
    static_cast<Object&>(main) = static_cast<const Object&>(joint);
    main.comment = comment;
  }
}

}  // namespace fx2dio::to_fx2d
